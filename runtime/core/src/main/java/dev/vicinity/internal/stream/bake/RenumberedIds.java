package dev.vicinity.internal.stream.bake;

import dev.vicinity.internal.codec.ByteReader;
import dev.vicinity.internal.codec.ByteWriter;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.Section;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;

/**
 * The ids of an export that a patch could not keep, each with the one that its entity got. The export goes on using its own, so
 * the next patch needs these to know the entities again.
 */
final class RenumberedIds {
    private final Long2LongMap ids = new Long2LongOpenHashMap(0);

    static RenumberedIds of(ContentSource world) {
        RenumberedIds read = new RenumberedIds();
        byte[] block = world.section(Section.RENUMBERED);
        ByteReader in = new ByteReader(block, 0, block.length);
        for (long given = 0, id = 0; in.hasMore(); ) {
            given += in.unsigned();
            id += in.signed();
            read.put(given, id);
        }
        return read;
    }

    void put(long given, long id) {
        ids.put(given, id);
    }

    Long2LongMap byGivenId() {
        return ids;
    }

    byte[] encode() {
        ByteWriter out = new ByteWriter();
        long lastGiven = 0;
        long lastId = 0;
        for (long given : ids.keySet().longStream().sorted().toArray()) {
            out.unsigned(given - lastGiven);
            out.signed(ids.get(given) - lastId);
            lastGiven = given;
            lastId = ids.get(given);
        }
        return out.toArray();
    }
}
