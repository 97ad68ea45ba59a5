"""Games that nobody has played: invented from a seed, checked, and shrunk if they fail."""
