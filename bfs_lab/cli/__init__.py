"""The bfs-lab command. It has one module for each command, plus shared options and output."""
