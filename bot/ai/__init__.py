"""This package makes computers' moves, hints and reviews from one seat's view and nothing else."""
