package dev.vicinity.internal.prefab.note;

import dev.vicinity.internal.codec.ByteReader;
import dev.vicinity.internal.codec.ByteWriter;
import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.entity.Ids;
import it.unimi.dsi.fastutil.longs.Long2ObjectAVLTreeMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectSortedMap;

/** The number of a prefab, from 1, for each id that is the root of a copy. It takes two bytes for each id near one. */
final class CopyIds {
    static final int MOST_PREFABS = Character.MAX_VALUE;

    private static final int PAGE = 256;

    private final Long2ObjectSortedMap<char[]> pages = new Long2ObjectAVLTreeMap<>();

    /** 0 for any other id. */
    int get(long id) {
        char[] page = pages.get(id / PAGE);
        return page == null ? 0 : page[(int) (id % PAGE)];
    }

    void put(long id, int prefab) {
        pages.computeIfAbsent(id / PAGE, unused -> new char[PAGE])[(int) (id % PAGE)] = (char) prefab;
    }

    /** Runs of copies of one prefab whose ids are equally far apart: the step, the prefab and the count. */
    byte[] encode() {
        ByteWriter out = new ByteWriter();
        long last = Ids.FIRST_BAKED - 1;
        long step = 0;
        int prefab = 0;
        long count = 0;
        for (Long2ObjectMap.Entry<char[]> page : pages.long2ObjectEntrySet()) {
            for (int i = 0; i < PAGE; i++) {
                int next = page.getValue()[i];
                long id = page.getLongKey() * PAGE + i;
                if (next != 0) {
                    if (next != prefab || id - last != step) {
                        writeRun(out, step, prefab, count);
                        count = 0;
                    }
                    step = id - last;
                    prefab = next;
                    last = id;
                    count++;
                }
            }
        }
        writeRun(out, step, prefab, count);
        return out.toArray();
    }

    /** {@code entities} bounds the copies that a damaged block can claim. */
    static CopyIds decode(byte[] runs, int prefabs, long entities) {
        CopyIds ids = new CopyIds();
        ByteReader in = new ByteReader(runs, 0, runs.length);
        long id = Ids.FIRST_BAKED - 1;
        long left = entities;
        while (in.hasMore()) {
            long step = in.unsigned();
            long prefab = in.unsigned();
            long count = in.unsigned();
            if (step < 1 || prefab < 1 || prefab > Math.min(prefabs, MOST_PREFABS) || count < 1 || count > left) {
                throw new DamagedDataException("a run of copies is out of range");
            }
            for (left -= count; count > 0; count--) {
                id += step;
                if (!Ids.isBaked(id)) {
                    throw new DamagedDataException("no copy can have the id " + id);
                }
                ids.put(id, (int) prefab);
            }
        }
        return ids;
    }

    private static void writeRun(ByteWriter out, long step, int prefab, long count) {
        if (count > 0) {
            out.unsigned(step);
            out.unsigned(prefab);
            out.unsigned(count);
        }
    }
}
