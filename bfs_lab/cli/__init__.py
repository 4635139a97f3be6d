"""The bfs-lab command: arguments, printing and progress. One module a command."""
