package dev.vicinity.internal.captured;

import dev.vicinity.internal.file.SharedBytes;
import dev.vicinity.internal.text.Blob;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How far the loops and the steady emitters of spatials had got. That is kept apart from a spatial's bytes, so that one which has
 * only hummed or burned is unchanged. It goes into a save among the shared parts.
 */
public final class StoredProgress {
    /** Of each kind, the latest so many bytes are kept, so that neither memory nor a save grows with all that was ever visited. */
    private static final int BYTES_IN_MEMORY = 4 << 20;

    private static final int BYTES_IN_A_SAVE = 256 << 10;

    /** Roughly, for an entry's name and objects. */
    private static final int BYTES_OF_AN_ENTRY = 100;

    /** The numbers of one kind, by their spatial's name, the latest last. */
    static final class Kind {
        private final String prefix;
        private final LinkedHashMap<String, Blob> entries = new LinkedHashMap<>();
        private long bytes;

        private Kind(String prefix) {
            this.prefix = prefix;
        }

        /** Empty if there are none. */
        float[] get(String name) {
            Blob entry = entries.get(name);
            if (entry == null) {
                return new float[0];
            }
            float[] numbers = new float[entry.length() / Float.BYTES];
            ByteBuffer.wrap(entry.bytes()).asFloatBuffer().get(numbers);
            return numbers;
        }

        void put(String name, float[] numbers) {
            remove(name);
            if (numbers.length > 0) {
                ByteBuffer entry = ByteBuffer.allocate(numbers.length * Float.BYTES);
                entry.asFloatBuffer().put(numbers);
                add(name, new Blob(entry.array()));
            }
        }

        private void add(String name, Blob entry) {
            entries.put(name, entry);
            bytes += weight(entry);
            for (Iterator<Blob> oldest = entries.values().iterator(); bytes > BYTES_IN_MEMORY; oldest.remove()) {
                bytes -= weight(oldest.next());
            }
        }

        private void remove(String name) {
            Blob entry = entries.remove(name);
            bytes -= entry == null ? 0 : weight(entry);
        }

        private void restore(Map<String, Blob> parts) {
            entries.clear();
            bytes = 0;
            parts.forEach((name, entry) -> {
                if (name.startsWith(prefix)) {
                    add(name.substring(prefix.length()), entry);
                }
            });
        }

        private Map<String, Blob> latest() {
            List<Map.Entry<String, Blob>> all = new ArrayList<>(entries.entrySet());
            Map<String, Blob> parts = new HashMap<>();
            long room = BYTES_IN_A_SAVE;
            for (int i = all.size() - 1; i >= 0; i--) {
                Blob entry = all.get(i).getValue();
                if (weight(entry) <= room) {
                    room -= weight(entry);
                    parts.put(prefix + all.get(i).getKey(), entry);
                }
            }
            return parts;
        }

        private static long weight(Blob entry) {
            return BYTES_OF_AN_ENTRY + (long) entry.length();
        }
    }

    final Kind loops = new Kind("loops ");
    final Kind particles = new Kind("particles ");

    /** A spatial is known by its bytes and by its place in millimetres, since a restore may give its entity another id. */
    public static String nameOf(Blob data, double x, double y, double z) {
        return Integer.toHexString(data.hashCode()) + " " + Math.round(x * 1000) + " " + Math.round(y * 1000) + " "
                + Math.round(z * 1000);
    }

    /** Forgets all, and takes what is among a file's parts. */
    public void restore(Map<String, Blob> parts) {
        loops.restore(parts);
        particles.restore(parts);
    }

    /** The parts that are not this class's. */
    public Map<String, Blob> othersOf(Map<String, Blob> parts) {
        Map<String, Blob> others = new HashMap<>(parts);
        others.keySet().removeIf(name -> name.startsWith(loops.prefix) || name.startsWith(particles.prefix));
        return others;
    }

    public SharedBytes addedTo(SharedBytes ofSave) {
        Map<String, Blob> parts = new HashMap<>(loops.latest());
        parts.putAll(particles.latest());
        Set<String> always = new HashSet<>(parts.keySet());
        parts.putAll(ofSave.parts());
        always.addAll(ofSave.always());
        return new SharedBytes(parts, always);
    }

    void forget(String name) {
        loops.remove(name);
        particles.remove(name);
    }
}
