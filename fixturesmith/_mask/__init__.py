"""Finding private values and replacing them with stand-ins."""
