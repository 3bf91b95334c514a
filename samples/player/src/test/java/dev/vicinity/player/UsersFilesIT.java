package dev.vicinity.player;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.WorldFile;
import dev.vicinity.player.Command.Result;
import java.awt.image.BufferedImage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No command replaces a file that it did not write, unless it is told to. */
class UsersFilesIT {
    @TempDir
    Path folder;

    private Result run(String line) throws Exception {
        return Command.run(folder, line.split(" "));
    }

    @Test
    void aPictureIsReplacedOnlyWithForce() throws Exception {
        Files.copy(Path.of("../../runtime/core/src/test/resources/formats/v1.world"), folder.resolve("x.world"));
        Path heights = folder.resolve("heights.png");
        ImageIO.write(new BufferedImage(2, 2, BufferedImage.TYPE_USHORT_GRAY), "png", heights.toFile());
        byte[] before = Files.readAllBytes(heights);
        for (String line : List.of("info x.world --map heights.png", "run layers --screenshot heights.png")) {
            Result refused = run(line);
            assertThat(refused.err()).contains("heights.png is not a", "--force");
            assertThat(refused.status()).isOne();
            assertThat(heights).hasBinaryContent(before);
        }
        assertThat(run("info x.world --no-art --map heights.png --force").status())
                .isZero();
        assertThat(ImageIO.read(heights.toFile()).getWidth()).isGreaterThan(2);
    }

    @Test
    void anEditedExportIsReplacedOnlyWithForce() throws Exception {
        Path world = Files.copy(
                Path.of("../../runtime/core/src/test/resources/formats/v1.world"), folder.resolve("x.world"));
        try (WorldFile file = new WorldFile(world)) {
            file.export(folder.resolve("out"));
        }
        Path mine = Files.createDirectory(folder.resolve("out/mine")).resolve("layer.json");
        Files.writeString(mine, "{}");
        Result refused = run("export x.world out");
        assertThat(refused.err()).contains("layer.json would be deleted", "--force");
        assertThat(refused.status()).isOne();
        assertThat(mine).exists();
        assertThat(run("export x.world out --force").status()).isZero();
        assertThat(mine).doesNotExist();
    }

    @Test
    void tuneNamesATemporaryFolderThatItCannotUse() throws Exception {
        Path unusable = Files.createFile(folder.resolve(Command.TEMPORARY));
        Road.lay(folder, "", "[0, 0, 0, 0], [0.5, 0, 0, 50]");

        Command.Result tuned = Command.fork(folder, "tune level.lua --route route.json --no-pop-in 20".split(" "));

        assertThat(tuned.err()).contains("temporary folder " + unusable, "-Djava.io.tmpdir");
        assertThat(tuned.status()).isOne();
    }
}
