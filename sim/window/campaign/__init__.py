"""A campaign in the window: starting one, the screen between its battles, and the battles themselves."""
