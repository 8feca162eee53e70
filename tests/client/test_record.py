"""One's record in the window's History."""

from tests.support.window_steps import sees


def test_the_record_opens_on_the_server_of_the_last_game_and_reads_out_its_graph(new_window, dedicated):
    ada, bob = new_window(size=(1280, 720)), new_window("Bob")
    dedicated.start(ada, dedicated.open_table(ada), bob)
    bob.click("End of game")
    bob.click("Resign")
    sees(ada, "Your rating: 1260")
    for label in ("Menu", "Go home", "History"):
        ada.click(label)
    sees(ada, "With Bob")
    ada.click("My record")
    sees(ada, "Cubes 1 rated game, with a high of 1260 ? 1260")
    assert "Beginner 0 0 0 Advanced 0 0 0 Master 0 0 0 People 1 0 0" in ada.reads()
    assert "Conquest No rating yet" in ada.reads()

    graph = next(spot.rect for spot in ada.app.ui.reachable if spot.label == "The graph of your rating")
    for x, words in ((graph.left + 20, "1200 at the start"), (graph.right - 20, "1260 after 1 game Today")):
        ada.move((x, graph.centery))
        sees(ada, words)
    ada.click("On Games club")
    ada.click("On this computer")
    sees(ada, "Cubes No rating yet")
