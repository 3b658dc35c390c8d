from tests.support.embedding import assert_boards_embed


def test_embedded_boards_are_isolated_and_do_not_write_storage(create_page, server):
    assert_boards_embed(create_page, server.url)
