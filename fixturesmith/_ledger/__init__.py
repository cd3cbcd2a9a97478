"""Reading ledgers exactly, and writing rows back in their own form."""
