"""What is done only for files of many blocks."""

import resource

from support import Case, not_sanitized

REPEATS = 2_200_000
# Seven rows, of which one has no prediction. The errors are 1, −1, 0, 2, 0 and 0.
BLOCK = "a,1,2\nb,2,1\na,3,3\nb,4,6\na,5,\nb,6,6\na,8,8\n"


def limit_memory():
    """Less than the three columns take."""
    resource.setrlimit(resource.RLIMIT_DATA, (300 << 20, 300 << 20))


class LongFiles(Case):
    @not_sanitized
    def test_a_table_larger_than_memory_is_scored(self):
        self.write("long.csv", "shop,y_true,y_pred\n" + BLOCK * REPEATS)
        arguments = ["score", "long.csv", "--by", "shop", "--jobs", 2]
        scores = self.json(*arguments, preexec_fn=limit_memory, env={"TMPDIR": str(self.folder)})
        model = scores["models"][0]
        self.assertEqual(scores["rows"]["used"], 6 * REPEATS)
        self.assertAlmostEqual(model["r2"], 1 - 6 / 34, places=10)
        self.assertAlmostEqual(model["groups"][0]["rmse"], (5 / 3) ** 0.5, places=10)
        self.assertEqual(self.files(), ["long.csv"])

        no_disk = {"TMPDIR": str(self.folder / "absent")}
        self.assertEqual(self.json(*arguments, env=no_disk), scores)
        self.refused(*arguments, preexec_fn=limit_memory, env=no_disk, says=["out of memory"])

    def test_a_digest_taken_while_reading_is_that_of_the_whole_file(self):
        text = "shop,y_true,y_pred\n" + BLOCK * 30_000
        command = "score long.csv --plot sorted --size 500x400 -o a.png"
        self.write("long.csv", text)
        self.write("figures.txt", command + "\n")
        self.fitplot(*command.split())
        self.fitplot("batch", "figures.txt", "--check")
        middle = len(text) // 2
        self.write("long.csv", text[:middle] + text[middle:].replace("a", "c", 1))
        self.fitplot("batch", "figures.txt", "--check", status=3)
