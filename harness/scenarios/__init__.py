"""What a correct program does: scenarios, their file format, and the contract's model."""
