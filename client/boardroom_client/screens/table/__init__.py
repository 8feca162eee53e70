"""The parts that every game's screen has: chat, people, hints, banners and tips."""
