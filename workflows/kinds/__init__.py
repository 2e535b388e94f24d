"""What each kind of analysis does at the steps of the loop."""
