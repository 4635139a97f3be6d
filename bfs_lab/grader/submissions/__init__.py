"""What teachers download: folders and zips, each platform's names, and students' files."""
