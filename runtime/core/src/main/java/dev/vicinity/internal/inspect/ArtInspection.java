package dev.vicinity.internal.inspect;

import com.jme3.asset.AssetManager;
import dev.vicinity.info.CellArt;
import dev.vicinity.info.WorldArt;
import dev.vicinity.info.WorldArt.Problem;
import dev.vicinity.internal.asset.ArtSet;
import dev.vicinity.internal.asset.ArtTrial;
import dev.vicinity.internal.asset.ArtTrial.Trouble;
import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.ModuleTypes;
import dev.vicinity.internal.component.TypeTraits;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.SharedBytes;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Weighs and checks the art that the cells of a world file name, in memory that follows the number of names. */
final class ArtInspection implements AutoCloseable {
    private static final int HEAVIEST = 10;

    private record Look(@Nullable String model, @Nullable String material) {}

    private final ArtTrial trial;
    private final boolean readsCaptured;
    private final Map<Look, ArtSet> looks = new HashMap<>();
    private final ArtSet all = new ArtSet();
    private final List<CellArt> heaviestCells = new ArrayList<>();
    private final Map<Trouble, Map<String, Problem>> problems = new EnumMap<>(Trouble.class);

    // Of the cell in hand.
    private String layer = "";
    private @Nullable String key;
    private final Set<ArtSet> inContent = new HashSet<>();
    private final Set<Blob> captured = new HashSet<>();

    ArtInspection(AssetManager manager, ContentSource file, boolean readsCaptured) {
        this.readsCaptured = readsCaptured;
        trial = new ArtTrial(manager, this::note);
        try {
            trial.share(readsCaptured ? SharedBytes.of(file) : Map.of());
        } catch (StoreException | DamagedDataException e) {
            // The check of the sections reports it.
        }
    }

    /** What follows is in this cell or, with no key, in the layer as a whole. */
    void turnTo(String layer, @Nullable String key) {
        this.layer = layer;
        this.key = key;
        inContent.clear();
        captured.clear();
    }

    /** One entity, without its children. */
    void add(EntityRecord record, boolean isContent) {
        Table components = record.components();
        if (components.get(Builtin.MODEL) instanceof Table fields && fields.get("model") instanceof String model) {
            ArtSet art = weigh(new Look(model, (String) fields.get("material")));
            if (isContent) {
                inContent.add(art);
            }
            if (components.size() == 1) {
                return;
            }
        }
        if (components.get(Builtin.MERGED) instanceof Table far) {
            addMaterial(far.get("material"));
        }
        for (TypeTraits traits : ModuleTypes.ALL) {
            if (components.get(traits.type()) instanceof Table fields) {
                traits.nameArt(fields, this::addMaterial, trial::require);
            }
        }
        if (readsCaptured
                && components.get(Builtin.SPATIAL) instanceof Table spatial
                && spatial.get("data") instanceof Blob data
                && captured.add(data)) {
            trial.captured(data);
        }
    }

    void addMaterial(@Nullable Object field) {
        if (field instanceof String material) {
            weigh(new Look(null, material));
        }
    }

    void endCell() {
        long toBeat = heaviestCells.size() < HEAVIEST
                ? 0
                : heaviestCells.get(HEAVIEST - 1).bytes();
        // With shared art counted again and again, most cells are too light even so.
        if (key == null || inContent.stream().mapToLong(ArtSet::bytes).sum() <= toBeat) {
            return;
        }
        ArtSet art = new ArtSet();
        inContent.forEach(art::addAll);
        if (art.bytes() > toBeat) {
            heaviestCells.add(art.inCell(key, layer));
            heaviestCells.sort(CellArt.HEAVIEST_FIRST);
            heaviestCells
                    .subList(Math.min(HEAVIEST, heaviestCells.size()), heaviestCells.size())
                    .clear();
        }
    }

    WorldArt result() {
        return new WorldArt(
                all.bytes(),
                trial.models(),
                all.heaviestFiles(HEAVIEST),
                List.copyOf(heaviestCells),
                listed(Trouble.MISSING),
                listed(Trouble.UNUSABLE),
                listed(Trouble.NOT_A_FILE));
    }

    @Override
    public void close() {
        trial.close();
    }

    private ArtSet weigh(Look look) {
        ArtSet art = looks.get(look);
        if (art == null) {
            art = trial.look(look.model, look.material);
            looks.put(look, art);
            all.addAll(art);
        }
        return art;
    }

    private void note(Trouble trouble, String name, String reason, @Nullable String neededBy) {
        problems.computeIfAbsent(trouble, unused -> new TreeMap<>())
                .putIfAbsent(name, new Problem(name, reason, neededBy, layer, key));
    }

    private List<Problem> listed(Trouble trouble) {
        return List.copyOf(problems.getOrDefault(trouble, Map.of()).values());
    }
}
