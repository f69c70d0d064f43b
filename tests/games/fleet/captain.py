"""Plays a fleet action in the window, where a ship or a row can be clicked by its name."""

from tests.player import Player


class Captain(Player):
    def pixels(self, where):
        rect = self.shell.screen.view.locate(where, [])
        if rect is None:
            return super().pixels(where)
        x = (
            rect.centerx
            if where in self.state.ships or where in self.state.sites
            else self.shell.screen.area.left + 30
        )
        return round(x * self.ui.pen.scale), round(rect.centery * self.ui.pen.scale)
