if not 1 <= value <= 4:
    raise ValueError("Our rooms sleep one to four guests.")
