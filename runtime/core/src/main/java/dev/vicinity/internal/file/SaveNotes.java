package dev.vicinity.internal.file;

import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.generate.Travels;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import org.joml.Quaterniond;

/**
 * What a save says of its entities besides their records.
 *
 * @param own those outside groups that did not come from the store
 * @param origins for some of those: the run that first saved it, and its id there
 * @param parents for the roots that stood under another entity
 * @param replicated those that came from the store and were replicated
 * @param seeds by layer
 * @param lastWorld the content hash of the world whose baked ids it has, even if that was closed; or empty
 * @param isWritten false for the earliest saves, which have no notes
 */
public record SaveNotes(
        List<EntityRef> own,
        Map<EntityRef, String> origins,
        Map<EntityRef, Parent> parents,
        List<EntityRef> replicated,
        Map<String, Seed> seeds,
        String lastWorld,
        boolean isWritten) {
    public static final SaveNotes NONE = new SaveNotes(List.of(), Map.of(), Map.of(), List.of(), Map.of(), "", false);

    private static final int NUMBERS_OF_A_TRANSFORM = 10;

    /** By its {@code name} another run finds a parent that the save does not hold. Otherwise that is empty. */
    public record Parent(EntityRef entity, String name, Transform local) {}

    /** A generator's seed, and the number that goes into its ids: 0, but in the saves of earlier versions and those that follow them. */
    public record Seed(long value, int number, Travels travels) {}

    /** The same notes of a save that has been merged with another world, where its entities have other ids. */
    public SaveNotes inWorld(String contentHash, LongUnaryOperator ids) {
        UnaryOperator<EntityRef> mapped = entity -> new EntityRef(ids.applyAsLong(entity.id()));
        Map<EntityRef, String> newOrigins = new LinkedHashMap<>();
        origins.forEach((entity, origin) -> newOrigins.put(mapped.apply(entity), origin));
        Map<EntityRef, Parent> newParents = new LinkedHashMap<>();
        parents.forEach((child, parent) -> newParents.put(
                mapped.apply(child), new Parent(mapped.apply(parent.entity), parent.name, parent.local)));
        return new SaveNotes(
                own.stream().map(mapped).toList(),
                newOrigins,
                newParents,
                replicated.stream().map(mapped).toList(),
                seeds,
                isWritten ? contentHash : lastWorld,
                isWritten);
    }

    public byte[] encode() {
        return RecordWriter.table(Table.of(
                "own",
                own,
                "origins",
                origins,
                "parents",
                table(parents, SaveNotes::table),
                "replicated",
                replicated,
                "lastWorld",
                lastWorld,
                "seeds",
                table(seeds, SaveNotes::table)));
    }

    public static SaveNotes of(ContentSource save) {
        byte[] bytes = save.section(Section.NOTES);
        return bytes.length == 0 ? NONE : decode(bytes);
    }

    private static SaveNotes decode(byte[] bytes) {
        Entries entries = new Entries(RecordReader.table(bytes));
        try {
            return new SaveNotes(
                    entries.list("own", EntityRef.class),
                    map(entries, "origins", EntityRef.class, String.class, origin -> origin),
                    map(entries, "parents", EntityRef.class, Table.class, SaveNotes::parent),
                    entries.list("replicated", EntityRef.class),
                    map(entries, "seeds", String.class, Table.class, SaveNotes::seed),
                    entries.get("lastWorld", String.class),
                    true);
        } catch (IllegalArgumentException e) {
            throw new DamagedDataException("in its notes, " + e.getMessage());
        }
    }

    private static <K, V> Table table(Map<K, V> map, Function<V, Table> encode) {
        Table.Builder table = new Table.Builder();
        map.forEach((key, value) -> table.put(key, encode.apply(value)));
        return table.build();
    }

    private static Table table(Seed seed) {
        Travels t = seed.travels;
        return Table.of("seed", Long.toString(seed.value), "number", seed.number)
                .with(
                        "travels",
                        t.equals(Travels.NONE)
                                ? null
                                : Table.of(
                                        "box", t.box(), "districts", t.districts(), "mostEntities", t.mostEntities()));
    }

    private static Table table(Parent parent) {
        Transform t = parent.local;
        return Table.of(
                "entity", parent.entity,
                "name", parent.name,
                "local", List.of(t.x(), t.y(), t.z(), t.qx(), t.qy(), t.qz(), t.qw(), t.sx(), t.sy(), t.sz()));
    }

    private static <K, S, V> Map<K, V> map(
            Entries entries, String name, Class<K> keyType, Class<S> storedType, Function<S, V> decode) {
        Table table = entries.get(name, Table.class);
        Map<K, V> map = new LinkedHashMap<>();
        for (int i = 0; i < table.size(); i++) {
            if (!keyType.isInstance(table.keyAt(i)) || !storedType.isInstance(table.valueAt(i))) {
                throw new DamagedDataException("its " + name + " are of the wrong type");
            }
            map.put(keyType.cast(table.keyAt(i)), decode.apply(storedType.cast(table.valueAt(i))));
        }
        return map;
    }

    private static Parent parent(Table table) {
        Entries entries = new Entries(table);
        List<Double> n = entries.list("local", Double.class);
        if (n.size() != NUMBERS_OF_A_TRANSFORM) {
            throw new DamagedDataException("a transform has " + n.size() + " numbers");
        }
        return new Parent(
                entries.get("entity", EntityRef.class),
                entries.get("name", String.class),
                Transform.IDENTITY
                        .withPosition(n.get(0), n.get(1), n.get(2))
                        .withRotation(new Quaterniond(n.get(3), n.get(4), n.get(5), n.get(6)))
                        .withScale(n.get(7), n.get(8), n.get(9)));
    }

    private static Seed seed(Table table) {
        Entries entries = new Entries(table);
        Travels travels = Travels.NONE;
        if (table.get("travels") != null) {
            Entries saved = new Entries(entries.get("travels", Table.class));
            travels = new Travels(
                    saved.list("box", Double.class), saved.get("districts", String.class), saved.count("mostEntities"));
        }
        return new Seed(Long.parseLong(entries.get("seed", String.class)), (int) entries.count("number"), travels);
    }
}
