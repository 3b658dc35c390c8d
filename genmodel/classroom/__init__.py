"""A live class: who is in it, where the teacher has sent them, and what they have voted and drawn."""
