"""What runs beside the user's tests, in the throwaway copy of their project."""
