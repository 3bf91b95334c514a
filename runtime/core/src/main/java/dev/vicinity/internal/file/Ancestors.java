package dev.vicinity.internal.file;

import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.record.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
        return of(world).and(new Ancestors(List.of(latest)));
    }

    /** These, and then some that came later. A release that is in both counts as the later one. */
    public Ancestors and(Ancestors later) {
        Map<String, Release> byHash = new LinkedHashMap<>();
        Stream.concat(releases.stream(), later.releases.stream()).forEach(each -> {
            Release same = byHash.remove(each.contentHash);
            byHash.put(each.contentHash, same != null && same.nextId > each.nextId ? same : each);
        });
        return new Ancestors(List.copyOf(byHash.values()));
    }

    public Ancestors without(String contentHash) {
        return new Ancestors(releases.stream()
                .filter(each -> !each.contentHash.equals(contentHash))
                .toList());
    }

    /** 0 if that release is not among them. */
    public long nextIdOf(String contentHash) {
        return releases.stream()
                .filter(each -> each.contentHash.equals(contentHash))
                .mapToLong(Release::nextId)
                .max()
                .orElse(0);
    }

    /** The ids under this one name the same entities in both lineages. It is 0 if they have no release in common. */
    public long sharedBelow(Ancestors other) {
        return releases.stream()
                .mapToLong(each -> Math.min(each.nextId, other.nextIdOf(each.contentHash)))
                .max()
                .orElse(0);
    }

    /** Each one's {@code nextId} by its hash, oldest first. */
    public Map<String, Long> nextIds() {
        Map<String, Long> nextIds = new LinkedHashMap<>();
        releases.forEach(each -> nextIds.put(each.contentHash, each.nextId));
        return nextIds;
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
