package dev.vicinity.internal.query;

import dev.vicinity.internal.entity.RowPlaces;
import dev.vicinity.internal.entity.Rows;
import dev.vicinity.internal.render.Shown;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.record.Limits;
import java.util.function.Predicate;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Those of some rows that an index lists, each as a sphere around its place. It holds little until a search comes near. */
final class RowSpheres {
    private static final int NUMBERS = 4;

    final Rows rows;

    /** In ascending order. They may not stand. */
    final int[] members;

    private final Index.Reach reach;
    private double[] spheres = {};
    private @Nullable PackedBoxes tree;

    /** By row, once a descendant's place has been asked for. */
    private int @Nullable [] parents;

    RowSpheres(Rows rows, int[] members, Index.Reach reach) {
        this.rows = rows;
        this.members = members;
        this.reach = reach;
    }

    Box measure() {
        double[] all = spheres();
        Box box = new Box();
        for (int member = 0; member < members.length; member++) {
            enclose(all, member, box);
        }
        return box;
    }

    /** Visits the standing rows whose spheres' boxes pass a test. */
    void visit(Predicate<Box> test, Index.RowVisitor visitor) {
        if (tree == null) {
            spheres = spheres();
            tree = new PackedBoxes(members.length, (member, box) -> enclose(spheres, member, box));
        }
        Box empty = new Box();
        Box own = new Box();
        tree.visit(test, member -> {
            enclose(spheres, member, own.set(empty));
            if (rows.stands(members[member]) && test.test(own)) {
                int at = NUMBERS * member;
                visitor.visit(this, members[member], new Vector3d(spheres[at], spheres[at + 1], spheres[at + 2]));
            }
        });
    }

    Placement placeOf(int row) {
        if (rows.columns.depth(row) == 0) {
            return Placement.of(rows.transform(row));
        }
        if (parents == null) {
            parents = parents();
        }
        return placeOf(parents[row]).child(rows.transform(row));
    }

    private int[] parents() {
        int[] found = new int[rows.columns.rows()];
        int[] latestAtDepth = new int[Limits.NESTING + 1];
        for (int row = 0; row < found.length; row++) {
            int depth = rows.columns.depth(row);
            found[row] = depth == 0 ? -1 : latestAtDepth[depth - 1];
            latestAtDepth[depth] = row;
        }
        return found;
    }

    private double[] spheres() {
        double[] all = new double[NUMBERS * members.length];
        RowPlaces places = new RowPlaces(rows);
        for (int member = 0, at = 0; member < members.length; member++) {
            Placement place = places.of(members[member]);
            all[at++] = place.transform().x();
            all[at++] = place.transform().y();
            all[at++] = place.transform().z();
            all[at++] = reach.of(Shown.lookOf(rows, members[member]), place);
        }
        return all;
    }

    private static void enclose(double[] all, int member, Box box) {
        int at = NUMBERS * member;
        box.enclose(all[at], all[at + 1], all[at + 2], all[at + 3], all[at + 3], all[at + 3]);
    }
}
