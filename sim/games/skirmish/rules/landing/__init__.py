"""Landing a drop ship. Start at `landing.Land.run`, which takes the rules in their order.

stunts      what each stunt does, the stock ones and a file's own alike
piloting    the dice: the landing check and the mishap die
landing     a legal LZ, and where the ship ends up: clear, obstructed or overshot
pot_shots   the enemy's free shots after a sloppy approach
crash       what a crash does to the ship and to those aboard
passengers  getting out, boarding and lifting off
hatches     the walk between a hull and the floor

How far, and which way, anything misses its mark is in sim/orbit/scattering.py.
The numbers, such as `rules.landing.crash_on`, and each rule's text are in assets/rules/support.toml.
"""
