"""Find the smallest edit that makes a failing submission pass."""
