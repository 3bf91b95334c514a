package dev.vicinity.ground.internal.body;

import dev.vicinity.ground.internal.bullet.Shapes;
import dev.vicinity.ground.internal.component.BodyTypes;
import dev.vicinity.ground.internal.geometry.Form;
import dev.vicinity.ground.internal.geometry.PlacedForm;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** What a moving body is built from. While it stays alike, the body is kept. */
record Blueprint(float mass, boolean walks, List<PlacedForm> parts) {
    /** With its feet at the entity. */
    private static final PlacedForm PERSON = new PlacedForm(
            Form.of(Form.Kind.CAPSULE, null, new Matrix3d().scaling(0.7, 1.8, 0.7)),
            new Vector3d(0, 0.9, 0),
            new Quaterniond());

    private static final float MASS_OF_A_PERSON = 80;

    static Blueprint of(LiveEntity top, BodyTypes types, Shapes shapes) {
        if (!types.walks(top)) {
            return new Blueprint((float) types.mass(top), false, partsOf(top, types, shapes));
        }
        Table collider = types.collider(top);
        return new Blueprint(
                MASS_OF_A_PERSON, true, List.of(collider == null ? PERSON : shapes.place(top, collider, top)));
    }

    boolean isLike(Blueprint other) {
        return mass == other.mass
                && walks == other.walks
                && parts.size() == other.parts.size()
                && IntStream.range(0, parts.size()).allMatch(i -> parts.get(i).isLike(other.parts.get(i)));
    }

    /** Its own collider and those of its descendants that are no bodies themselves. With none, it is a box. */
    private static List<PlacedForm> partsOf(LiveEntity top, BodyTypes types, Shapes shapes) {
        List<PlacedForm> parts = new ArrayList<>();
        LiveEntity each = top;
        while (each != null) {
            boolean isOther = each != top && types.moves(each);
            Table collider = isOther ? null : types.collider(each);
            if (collider != null) {
                parts.add(shapes.place(each, collider, top));
            }
            each = isOther ? each.nextSkippingChildren(top) : each.next(top);
        }
        return parts.isEmpty() ? List.of(shapes.place(top, Table.EMPTY, top)) : parts;
    }
}
