package dev.vicinity.network.internal.database;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.network.internal.tree.TreeNotes;
import dev.vicinity.network.internal.wire.Codec;
import dev.vicinity.record.Table;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What waits in the database for the owner of a shard: a tell for an entity, or a group or a tree that has crossed into it.
 *
 * @param id 0 until it is stored
 * @param shard for a tell that is being sent, the one to try if none is known to have its entity; null while there is none
 * @param members of what has crossed, all its entities; of a tell, none
 * @param sender a server's name; empty for what the level's set-up has made
 */
public record Mail(long id, @Nullable CellKey shard, long entity, List<Long> members, String sender, Blob payload) {
    /** A group of a layer, or for no layer a tree, and then its riders. */
    public record Cargo(String layer, boolean stood, List<LogEntry> entries) {
        public Stream<LogEntry> withoutAvatars() {
            return entries.stream().filter(entry -> TreeNotes.of(entry).seat() == null);
        }
    }

    public record Note(String name, Table content) {}

    public static Mail of(CellKey shard, Cargo cargo, String sender) {
        List<Long> members = cargo.entries.stream()
                .flatMapToLong(entry -> Arrays.stream(entry.ids()))
                .boxed()
                .toList();
        return new Mail(0, shard, members.get(0), members, sender, Codec.toBlob(cargo));
    }

    public static Mail of(@Nullable CellKey hint, long entity, Note note, String sender) {
        return new Mail(0, hint, entity, List.of(), sender, Codec.toBlob(note));
    }

    public boolean isTell() {
        return members.isEmpty();
    }

    public Cargo cargo() {
        return Codec.fromBlob(payload, Cargo.class);
    }

    public Note note() {
        return Codec.fromBlob(payload, Note.class);
    }

    public Mail toward(@Nullable CellKey other) {
        return new Mail(id, other, entity, members, sender, payload);
    }
}
