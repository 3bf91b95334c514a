package dev.vicinity.internal.reference;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.Versions;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.World;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What is checked across all the inputs of one bake: types of component, ids, and references by name. */
public final class BakeChecks implements InputChecks, IdClaims {
    public final NamedRefs names = new NamedRefs();

    private final World world;

    /** Each type that was unknown when it was met, and where that was. */
    private final Map<String, String> unknownTypes = new LinkedHashMap<>();

    /** A warning for each of the modules' types that has fields which do not fit it. */
    private final Map<String, String> misfits = new LinkedHashMap<>();

    /** The types that a game may yet define, and that had fields of no stated version outside the exported records. */
    private final Set<String> unversioned = new HashSet<>();

    private final Map<String, String> takenAsFirst = new HashMap<>();
    private final boolean warnsAtOnce;

    private final IdSet claimed = new IdSet();

    public BakeChecks(World world) {
        this(world, true);
    }

    private BakeChecks(World world, boolean warnsAtOnce) {
        this.world = world;
        this.warnsAtOnce = warnsAtOnce;
    }

    /** For a game that may define more types afterwards, and so warns of the {@link #misfits} itself. */
    public static BakeChecks forGame(World world) {
        return new BakeChecks(world, false);
    }

    public Map<String, String> misfits() {
        return misfits;
    }

    /** Each type whose present fields were taken for those of version 1 as it is not defined, and the first place of that. */
    public Map<String, String> takenAsFirst() {
        return takenAsFirst;
    }

    @Override
    public EntityRef ref(@Nullable Object target, Supplier<String> place) {
        EntityRef ref = names.of(target, place);
        if (Ids.isBaked(ref.id())) {
            // Its entity may have been deleted, and no new one is to be taken for it.
            world.ids.reserveBelow(ref.id() + 1);
        }
        return ref;
    }

    public void components(Table components, Supplier<String> place) {
        Builtin.checkStored(components);
        for (String type : components.names()) {
            try {
                component(type, (Table) requireNonNull(components.get(type)), place);
            } catch (InputException e) {
                throw e.in(type);
            }
        }
    }

    @Override
    public Table migrated(String type, Table fields, boolean exported) {
        if (exported || fields.get(Versions.FIELD) != null) {
            return world.types.versions.migrated(type, fields);
        }
        if (!fields.isEmpty() && (!world.types.isKnown(type) || world.types.isOffered(type))) {
            unversioned.add(type);
        }
        return fields;
    }

    /** A type that nothing defines passes, since the game that opens the world may define it. */
    @Override
    public void component(String type, Table fields, Supplier<String> place) {
        if (unversioned.contains(type)) {
            takenAsFirst.computeIfAbsent(type, unused -> place.get());
        }
        if (world.types.isOffered(type)) {
            checkOffered(type, fields, place);
        } else if (world.types.isKnown(type)) {
            // Only a game's own types list their cleared fields, under the key false.
            world.types
                    .schema(type)
                    .check(
                            Builtin.SCHEMAS.containsKey(type)
                                    ? fields
                                    : fields.with(false, null).with(Versions.FIELD, null));
        } else {
            noteIfUnknown(type, place);
        }
    }

    /** The warning names the first place that is noted. */
    @Override
    public void noteIfUnknown(String type, Supplier<String> place) {
        if (!world.types.isKnown(type) && !type.startsWith(Builtin.HIDDEN)) {
            unknownTypes.computeIfAbsent(type, unused -> place.get());
        }
    }

    private void checkOffered(String type, Table fields, Supplier<String> place) {
        try {
            world.types.schema(type).check(fields);
        } catch (InputException e) {
            if (!misfits.containsKey(type)) {
                String warning = place.get() + ": this is no built-in " + type + " (" + e.getMessage()
                        + "), so it is kept as it is, for a game that defines its own";
                misfits.put(type, warning);
                if (warnsAtOnce) {
                    Log.warn(warning);
                }
            }
        }
    }

    /**
     * Has handles to the first of each pair of ids lead to the second, where two branches of an export have each numbered one
     * group. Its entities were numbered in a row, so they follow their root. {@code sizes} are of those rows, by root.
     */
    public void redirect(List<List<Long>> pairs, Long2IntMap sizes) {
        pairs.forEach(pair ->
                names.redirected.put(pair.get(0).longValue(), pair.get(1).longValue()));
        for (List<Long> pair : pairs) {
            for (int i = 1; i < sizes.get(names.redirect(pair.get(1))); i++) {
                names.redirected.put(pair.get(0) + i, pair.get(1) + i);
            }
            world.ids.reserveBelow(Math.max(pair.get(0), pair.get(1)) + 1);
        }
    }

    @Override
    public long claim(double given) {
        long id = bakedId(given);
        if (!claimed.add(id)) {
            throw claimedTwice(id);
        }
        world.ids.reserveBelow(id + 1);
        return id;
    }

    @Override
    public void reserve(long id) {
        world.ids.reserveBelow(id + 1);
    }

    static InputException claimedTwice(long id) {
        return new InputException("an earlier record has the id " + id + " too: take it out of the one that is a copy");
    }

    public void warnOfUnknownTypes() {
        unknownTypes.forEach((type, place) -> {
            if (!world.types.isKnown(type)) {
                Log.warn(place + ": no input defines the component type " + Values.describe(type)
                        + ", so it is kept as it is, unchecked");
            }
        });
    }

    public static long bakedId(double given) {
        if (given != Math.rint(given) || !Ids.isBaked((long) given)) {
            throw InputException.expected(
                    "an id from an export, " + Ids.FIRST_BAKED + " to " + (Ids.END_OF_BAKED - 1)
                            + " (a new record needs none)",
                    given);
        }
        return (long) given;
    }
}
