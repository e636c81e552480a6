"""Computer players, hints and reviews. They see one seat's view and nothing else."""
