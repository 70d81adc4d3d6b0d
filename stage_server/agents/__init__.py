"""The agents that fill the seats: casting, providers, the budget, prompts, understudies and Hermes."""
