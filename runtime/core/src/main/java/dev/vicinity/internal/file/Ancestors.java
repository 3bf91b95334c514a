package dev.vicinity.internal.file;

import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.record.Table;
import java.util.List;
import java.util.stream.Stream;

/** The earlier releases of a world, oldest first. In all of them an id names the same entity. */
public record Ancestors(List<Release> releases) {
    public static final Ancestors NONE = new Ancestors(List.of());

    /** {@code nextId} is the first baked id that it and its own ancestors left free. */
    public record Release(String contentHash, long nextId) {}

    public static Ancestors of(ContentSource world) {
        byte[] bytes = world.section(Section.ANCESTORS);
        return bytes.length == 0
                ? NONE
                : new Ancestors(new Entries(RecordReader.table(bytes))
                        .list("releases", Table.class).stream()
                                .map(Entries::new)
                                .map(each -> new Release(each.get("contentHash", String.class), each.count("nextId")))
                                .toList());
    }

    /** Those of a world that follows this one. */
    public static Ancestors after(ContentSource world) {
        Release latest =
                new Release(world.header().contentHash(), world.header().nextId());
        return new Ancestors(Stream.concat(of(world).releases.stream(), Stream.of(latest))
                .distinct()
                .toList());
    }

    public boolean include(String contentHash) {
        return releases.stream().anyMatch(release -> release.contentHash.equals(contentHash));
    }

    public byte[] encode() {
        return releases.isEmpty()
                ? new byte[0]
                : RecordWriter.table(Table.of(
                        "releases",
                        releases.stream()
                                .map(each -> Table.of("contentHash", each.contentHash, "nextId", each.nextId))
                                .toList()));
    }
}
