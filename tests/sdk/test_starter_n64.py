"""The starter and the tutorial, with the libdragon that N64_INST names."""
from libdragon import needs_libdragon, play  # first, since it finds the others

from harness import ROOT, main
from probed_starter import ProbedStarter
from starter import HERO_AT_START, differences, hero_box, picture

MIB = 1 << 20
STACK = 64 << 10


@needs_libdragon
class OnN64(ProbedStarter):
    sdks = ("N64_INST",)

    def run_and_jump(self, command):
        self.build(command, "--wrap", "kiln_rdpq_draw_flat")
        played = play("game.z64", screens=[170], buttons={70: ["right"], 85: ["right", "a"], 130: []})
        views = self.views(played.log)
        self.assert_as_shown("n64", views, lambda number: played.frames[f"seen{number}"])
        self.assertLess(min(hero_y for *_, hero_y in views), HERO_AT_START[1] - 20, "it did not jump")
        return played, views

    def test_it_draws_what_kiln_show_does_at_60_frames_a_second(self):
        _, (first, *_, last) = self.run_and_jump("make n64")
        self.assertAlmostEqual((last[4] - first[4]) / (last[0] - first[0]), 1000 / 60, delta=0.2)

    def test_the_validator_is_silent_and_a_mebibyte_is_to_spare(self):
        played, _ = self.run_and_jump("make n64 CPPFLAGS=-DDEBUG")
        self.assertEqual(played.said("validating"), [["1"]])
        self.assertEqual(played.complaints, [])
        ((used,),) = played.said("memory")
        self.assertTrue(3 * 320 * 240 * 2 < int(used) <= 3 * MIB - STACK, used)

    def test_the_tutorial_ends_in_its_picture(self):
        self.follow(ROOT / "docs/tutorial.md")
        frames = play("game.z64", screens=range(90, 130, 4)).frames.values()  # every phase of the tiles
        wanted = picture(ROOT / "docs/tutorial/rom.png")
        self.assertEqual(min(differences(frame, wanted, hero_box(*HERO_AT_START)) for frame in frames), 0)


if __name__ == "__main__":
    main()
