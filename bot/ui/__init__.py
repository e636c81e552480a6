"""The Discord side: screens, answers to interactions, and keeping messages fresh."""
