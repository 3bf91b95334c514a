package dev.vicinity.internal.stream.keys;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.codec.WorldKeys;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.Header;
import dev.vicinity.internal.file.KeyIndex;
import dev.vicinity.internal.prefab.Prefabs;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Transform;
import dev.vicinity.record.Values;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.objects.Object2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Refuses a key that is taken, before anything has changed. */
public final class KeyChecks {
    /** A key that the {@code index}th of some trees asks for. */
    private record Claim(String key, int index, int place, String name, Transform root) {
        String describe() {
            return Holder.describe(name, root);
        }
    }

    private static final int KEYS_IN_A_READ = 4096;

    /** The inputs of a bake may have millions of keys. Later ones are told by their names and positions alone. */
    private static final int MOST_ORIGINS = 50_000;

    private final Keys keys;

    /** Where in the inputs of a bake a key was first read. */
    private final Map<String, String> origins = new HashMap<>();

    /** Looking at a key may run a generator, whose cell was checked when it was first made. */
    private boolean checkingGenerated;

    public KeyChecks(Keys keys) {
        this.keys = keys;
    }

    /** Checks records that are to be stored. */
    public void checkAdded(List<EntityRecord> records) {
        check(records, true, claim -> 0, (fault, i) -> fault.at(i).in("records"));
    }

    /** Checks a group that a bake has read at some place. */
    public void checkRead(EntityRecord record, Supplier<String> place) {
        if (record.anyHas(Builtin.KEY)) {
            check(List.of(record), true, claim -> 0, (fault, i) -> fault);
            if (record.key() != null && origins.size() < MOST_ORIGINS) {
                origins.put(record.key(), place.get());
            }
        }
    }

    /** Checks trees that are to stand, perhaps under a parent. */
    public void checkSpawned(List<EntityRecord> records, @Nullable LiveEntity parent) {
        for (EntityRecord record : records) {
            LiveEntity sibling = childWith(parent, record.key(), null);
            if (sibling != null) {
                throw taken(
                        requireNonNull(record.key()),
                        "its sibling " + Holder.of(sibling).describe(),
                        Holder.describe(record.name(), record.transform()));
            }
        }
        check(records, parent == null, claim -> 0, (fault, i) -> fault);
    }

    /** Checks the records of a generated cell, whose entities get these ids. */
    public void checkGenerated(List<EntityRecord> records, long[] ids) {
        if (checkingGenerated || records.stream().noneMatch(record -> record.anyHas(Builtin.KEY))) {
            return;
        }
        int[] roots = new int[records.size()];
        Arrays.setAll(roots, i -> i == 0 ? 0 : roots[i - 1] + records.get(i - 1).size());
        checkingGenerated = true;
        try {
            check(
                    records,
                    true,
                    claim -> ids[roots[claim.index] + claim.place],
                    (fault, i) -> fault.at(i).in("records"));
        } finally {
            checkingGenerated = false;
        }
    }

    /** Checks entities that are to become roots. */
    public void checkCaptured(List<LiveEntity> entities) {
        List<Claim> claims = new ArrayList<>();
        for (int i = 0; i < entities.size(); i++) {
            LiveEntity entity = entities.get(i);
            String key = entity.parent() == null || entity.worldKey() != null ? null : entity.key();
            if (key != null) {
                claims.add(new Claim(key, i, 0, entity.name(), entity.worldTransform()));
            }
        }
        checkClaims(claims, claim -> entities.get(claim.index).id, (fault, i) -> fault.in("entities"));
    }

    /** Checks a world file that is to be opened against the game's own entities. */
    public void checkOpened(ContentSource file, KeyIndex index) {
        for (LiveEntity entity : keys.builtHolders()) {
            String key = requireNonNull(entity.key());
            KeyIndex.Holder baked = entity.isFromStore() || entity.isInProxy() ? null : index.holderOf(key);
            if (baked != null) {
                Header header = file.header();
                throw new InputException(file.name() + " cannot be opened: "
                        + taken(
                                        key,
                                        Holder.of(entity).describe(),
                                        Holder.describe(baked.name(), baked.root())
                                                + Holder.inLayer(
                                                        header.layers()
                                                                .get(baked.layer())
                                                                .name(),
                                                        header.keyText(baked.layer(), baked.cell())))
                                .getMessage());
            }
        }
    }

    /** A child of a parent that has a key, or null. */
    static @Nullable LiveEntity childWith(
            @Nullable LiveEntity parent, @Nullable String key, @Nullable LiveEntity except) {
        LiveEntity child = parent == null || key == null ? null : parent.firstChild();
        while (child != null && (child == except || !Objects.equals(key, child.key()))) {
            child = child.nextSibling();
        }
        return child;
    }

    private void check(
            List<EntityRecord> records,
            boolean areRoots,
            ToLongFunction<Claim> ownId,
            BiFunction<InputException, Integer, InputException> locate) {
        List<Claim> claims = new ArrayList<>(0);
        for (int i = 0; i < records.size(); i++) {
            EntityRecord record = records.get(i);
            if (record.anyHas(Builtin.KEY)) {
                try {
                    checkChildren(record, null);
                } catch (InputException e) {
                    throw locate.apply(e, i);
                }
                for (WorldKeys.Keyed each : WorldKeys.in(record, areRoots)) {
                    claims.add(new Claim(each.key(), i, each.place(), each.name(), record.transform()));
                }
            }
        }
        checkClaims(claims, ownId, locate);
    }

    private void checkClaims(
            List<Claim> claims,
            ToLongFunction<Claim> ownId,
            BiFunction<InputException, Integer, InputException> locate) {
        Map<String, Claim> earlier = new Object2ObjectOpenHashMap<>(claims.size());
        for (int from = 0; from < claims.size(); from += KEYS_IN_A_READ) {
            List<Claim> some = claims.subList(from, Math.min(claims.size(), from + KEYS_IN_A_READ));
            List<LongList> bakedIds =
                    keys.bakedIds(some.stream().map(Claim::key).toList());
            for (int i = 0; i < some.size(); i++) {
                Claim claim = some.get(i);
                Claim twin = earlier.putIfAbsent(claim.key, claim);
                if (twin != null) {
                    throw locate.apply(
                            taken(claim.key, twin.describe() + ", earlier in the same call", claim.describe()),
                            claim.index);
                }
                Holder holder = keys.holder(claim.key, bakedIds.get(i), ownId.applyAsLong(claim), true);
                if (holder != null) {
                    String origin = origins.containsKey(claim.key) ? " (" + origins.get(claim.key) + ")" : "";
                    throw locate.apply(taken(claim.key, holder.describe() + origin, claim.describe()), claim.index);
                }
            }
        }
    }

    /** {@code outerPrefab} is the file of the nearest copy that the parent is a part of. */
    private static void checkChildren(EntityRecord parent, @Nullable String outerPrefab) {
        String ownPrefab = Prefabs.fileOf(parent);
        String prefab = ownPrefab == null ? outerPrefab : ownPrefab;
        Map<String, EntityRecord> earlier = new HashMap<>();
        for (int i = 0; i < parent.children().size(); i++) {
            EntityRecord child = parent.children().get(i);
            String key = child.key();
            EntityRecord twin = key == null ? null : earlier.putIfAbsent(key, child);
            try {
                if (key != null && twin != null) {
                    throw taken(
                            key,
                            "its sibling " + Holder.describe(twin.name(), twin.transform())
                                    + (prefab == null ? "" : ", in a copy of " + prefab),
                            Holder.describe(child.name(), child.transform()));
                }
                checkChildren(child, prefab);
            } catch (InputException e) {
                throw e.at(i).in("children");
            }
        }
    }

    private static InputException taken(String key, String holder, String claimant) {
        return new InputException("the key " + Values.describe(key) + " of " + claimant + " is taken by " + holder);
    }
}
