"""At default effort, texconv's pictures are no worse than any peer's, and near the best known."""
import harness
import quality


@harness.needs_shared
class Quality(harness.ToolTest):
    def check_format(self, name, must_beat_peers=False):
        modes = quality.by_mode([row for row in quality.read_rows() if row.format == name])
        self.assertTrue(modes, f"the table has no row for {name}")
        compare = self.assertGreater if must_beat_peers else self.assertGreaterEqual
        for mode, rows in modes.items():
            scores = {}
            for row in rows:
                self.run_tool("texconv", *row.arguments(self.folder))
                scores[row] = row.score(self.folder)
                with self.subTest(mode=mode, picture=row.picture):
                    compare(scores[row], row.best_peer)
            with self.subTest(mode=mode):
                self.assertLessEqual(quality.mean_gap(rows, scores), quality.DEFAULT_GAP_DB[name])

    def test_ci4(self):
        self.check_format("ci4", must_beat_peers=True)

    def test_ci8(self):
        self.check_format("ci8")

    def test_cmpr(self):
        self.check_format("cmpr")

    def test_rgba16(self):
        self.check_format("rgba16")

    def test_rgb565(self):
        self.check_format("rgb565")


if __name__ == "__main__":
    harness.main()
