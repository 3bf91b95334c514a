package dev.vicinity.network.internal.save;

import dev.vicinity.network.internal.journal.Tells;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a server's save has in its {@code data}.
 *
 * @param avatars by player
 * @param origins of all the replicated entities that the level's set-up has ever made
 * @param tells those that had not run yet
 */
public record ServerData(Map<String, Long> avatars, Set<String> origins, List<Tells.Tell> tells) {
    private static final String KEY = "@server";
    private static final double VERSION = 1;

    /** Refuses the data of a save that no server has written, or that a newer one has. */
    public static ServerData of(@Nullable Table data, Path file) {
        if (data == null || !(data.get(KEY) instanceof Table own)) {
            throw new InputException(
                    file
                            + " is not a server's save, and would be written over: name another file, and have the level restore this one");
        }
        if (!Double.valueOf(VERSION).equals(own.get("version"))) {
            throw new InputException(file + " is a server's save of version " + Values.describe(own.get("version"))
                    + ", which needs a newer release");
        }
        ServerData read = new ServerData(
                new HashMap<>(), new HashSet<>(table(own, "origins").names()), new ArrayList<>());
        Table avatars = table(own, "avatars");
        for (String name : avatars.names()) {
            if (avatars.get(name) instanceof EntityRef avatar) {
                read.avatars.put(name, avatar.id());
            }
        }
        Table tells = table(own, "tells");
        for (int i = 0; i < tells.size(); i++) {
            if (tells.valueAt(i) instanceof Table tell
                    && tell.get("entity") instanceof EntityRef entity
                    && tell.get("name") instanceof String name) {
                read.tells.add(new Tells.Tell(entity.id(), name, table(tell, "content")));
            }
        }
        return read;
    }

    public Table table() {
        Table.Builder byPlayer = new Table.Builder();
        avatars.forEach((name, id) -> byPlayer.put(name, new EntityRef(id)));
        Table.Builder made = new Table.Builder();
        origins.forEach(origin -> made.put(origin, true));
        List<Table> due = tells.stream()
                .map(tell -> Table.of(
                        "entity", new EntityRef(tell.entity()), "name", tell.name(), "content", tell.content()))
                .toList();
        return Table.of(
                KEY, Table.of("version", VERSION, "avatars", byPlayer.build(), "origins", made.build(), "tells", due));
    }

    private static Table table(Table parent, String name) {
        return parent.get(name) instanceof Table table ? table : Table.EMPTY;
    }
}
