package dev.vicinity.player.level;

import it.unimi.dsi.fastutil.HashCommon;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
import java.util.function.LongSupplier;

/**
 * A number that changes with the JSON files under a folder. Going through a large one takes long, so that is done at once only if an
 * entry of it or of a layer's folder has come, gone or been replaced. A file that is written in place is found a little later.
 */
final class FolderStamp {
    /** It rests this many times as long as it took to go through the files. */
    private static final int REST = 20;

    private final Path folder;
    private final LongSupplier nanoClock;
    private long ofFiles;
    private long ofFolders;
    private long restsUntil;

    FolderStamp(Path folder, LongSupplier nanoClock) {
        this.folder = folder;
        this.nanoClock = nanoClock;
        this.restsUntil = nanoClock.getAsLong();
    }

    long take(boolean exactly) throws IOException {
        long folders = sum(1, (path, attributes) -> attributes.isDirectory())
                + Files.getLastModifiedTime(folder).hashCode();
        long start = nanoClock.getAsLong();
        if (exactly || folders != ofFolders || start - restsUntil >= 0) {
            ofFolders = folders;
            ofFiles = sum(Integer.MAX_VALUE, (path, attributes) -> isExported(path));
            long end = nanoClock.getAsLong();
            restsUntil = end + REST * (end - start);
        }
        return ofFiles;
    }

    private long sum(int depth, BiPredicate<Path, BasicFileAttributes> counts) throws IOException {
        long[] sum = {0};
        Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), depth, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes attributes) {
                return !path.equals(folder) && isHidden(path) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) {
                if (!isHidden(path) && counts.test(path, attributes)) {
                    sum[0] += HashCommon.murmurHash3(
                            HashCommon.murmurHash3(((long) path.hashCode() << Integer.SIZE) + attributes.size())
                                    + attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS));
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path path, IOException goneMeanwhile) {
                return FileVisitResult.CONTINUE;
            }
        });
        return sum[0];
    }

    private static boolean isExported(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.endsWith(".json") && !name.endsWith(".tuning.json");
    }

    private static boolean isHidden(Path path) {
        return String.valueOf(path.getFileName()).startsWith(".");
    }
}
