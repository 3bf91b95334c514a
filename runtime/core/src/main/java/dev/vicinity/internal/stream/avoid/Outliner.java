package dev.vicinity.internal.stream.avoid;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.ModuleTypes;
import dev.vicinity.internal.component.TypeTraits;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.internal.stream.cell.Footprints;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Outlines groups by the boxes of their models and colliders. It serves any thread, and may load a model. */
final class Outliner {
    private static final List<String> WALKERS = Stream.concat(
                    ModuleTypes.WITH_INPUT.stream(), ModuleTypes.TRAVELLERS.stream())
            .map(TypeTraits::type)
            .toList();

    private final ScenePort scene;
    private final Footprints footprints;

    Outliner(ScenePort scene, Footprints footprints) {
        this.scene = scene;
        this.footprints = footprints;
    }

    /** Whether a type of component can bear on the outlines of a group. */
    static boolean heeds(String type) {
        return type.equals(Builtin.MODEL)
                || type.equals(Builtin.SPATIAL)
                || ModuleTypes.WITH_FOOTPRINT.stream()
                        .anyMatch(traits -> traits.type().equals(type))
                || WALKERS.contains(type);
    }

    /** Whether a root goes about by itself, so that nothing should be left bare where it happens to be. */
    static boolean walks(Table components) {
        return ModuleTypes.anyIn(components, WALKERS);
    }

    /** Adds the outlines of a group that is to be avoided. */
    void add(long id, EntityRecord root, List<Outline> outlines) {
        if (!walks(root.components())) {
            outlines.addAll(of(id, root));
        }
    }

    /** How far a group reaches from its root, however it is turned about the vertical. */
    double radius(EntityRecord root) {
        return of(0, root).stream()
                .mapToDouble(each ->
                        each.furthestFrom(root.transform().x(), root.transform().z()))
                .max()
                .orElseThrow();
    }

    /** In a group with no model and no collider, each entity counts as a 1 m cube at its scale. */
    private List<Outline> of(long id, EntityRecord root) {
        List<Outline> outlines = new ArrayList<>(2);
        walk(root, Placement.of(root.transform()), (record, place) -> {
            Box model = scene.measure(record);
            if (model != null) {
                outlines.add(Outline.of(id, model, place.matrix()));
            }
            footprints.forEachOf(record, collider -> outlines.add(Outline.of(id, collider, place.matrix())));
        });
        if (outlines.isEmpty()) {
            walk(
                    root,
                    Placement.of(root.transform()),
                    (record, place) -> outlines.add(Outline.of(id, Box.unit(), place.matrix())));
        }
        return outlines;
    }

    private static void walk(EntityRecord record, Placement place, BiConsumer<EntityRecord, Placement> visitor) {
        visitor.accept(record, place);
        record.children().forEach(child -> walk(child, place.child(child.transform()), visitor));
    }
}
