from bench.board_scaling import MOST_RATIO, example, peak_bytes


def test_ten_times_the_examples_sources_take_at_most_twelve_times_the_memory(tmp_path):
    small, large = example(tmp_path, None, 1), example(tmp_path, None, 10)
    small()
    assert peak_bytes(large) <= MOST_RATIO * peak_bytes(small)
