package dev.vicinity.builtin;

import com.jme3.math.Vector3f;
import com.jme3.scene.Mesh;

/** A cottage with its ridge along Z and its door toward +Z, in proportion at a scale near 8 x 6 x 10. */
final class House {
    private static final float HALF_WIDTH = 0.42f;
    private static final float HALF_LENGTH = 0.44f;
    private static final float GROUND = -0.5f;
    private static final float PLINTH_TOP = -0.43f;
    private static final float EAVES = -0.04f;
    private static final float RIDGE = 0.42f;
    private static final float ROOF_THICKNESS = 0.045f;
    private static final float WALL_TOP = RIDGE + (EAVES - RIDGE) * HALF_WIDTH / 0.5f;

    /** How far each layer of a door or window stands out: enough not to flicker from afar. */
    private static final float RELIEF = 0.005f;

    private House() {}

    /** An upright plane, on which a point is given by how far right of {@code centre} it is, and its y. */
    private record Wall(Vector3f centre, Vector3f outward) {
        Vector3f at(float right, float y) {
            return centre.add(Vector3f.UNIT_Y.cross(outward).mult(right)).setY(y);
        }

        Vector3f[] panel(float middle, float halfWidth, float bottom, float top) {
            float left = middle - halfWidth;
            float right = middle + halfWidth;
            return new Vector3f[] {at(left, bottom), at(right, bottom), at(right, top), at(left, top)};
        }

        Wall movedOut(float distance) {
            return new Wall(centre.add(outward.mult(distance)), outward);
        }
    }

    static Mesh mesh() {
        MeshBuilder mesh = new MeshBuilder();
        for (int sign : new int[] {1, -1}) {
            addSide(mesh, new Wall(Vector3f.ZERO, Vector3f.UNIT_X.mult(sign)));
            addGable(mesh, new Wall(Vector3f.ZERO, Vector3f.UNIT_Z.mult(sign)));
        }
        Wall front = new Wall(Vector3f.ZERO, Vector3f.UNIT_Z).movedOut(HALF_LENGTH);
        addFramed(mesh, front, Swatch.DOOR, -0.17f, 0.07f, GROUND, -0.13f);
        addWindow(mesh, front, 0.17f, 0.09f);
        Wall back = new Wall(Vector3f.ZERO, Vector3f.UNIT_Z.negate()).movedOut(HALF_LENGTH);
        addWindow(mesh, back, 0, 0.09f);
        addChimney(mesh);
        mesh.face(
                Swatch.STONE,
                front.at(HALF_WIDTH, GROUND),
                front.at(-HALF_WIDTH, GROUND),
                back.at(HALF_WIDTH, GROUND),
                back.at(-HALF_WIDTH, GROUND));
        return mesh.build();
    }

    private static void addSide(MeshBuilder mesh, Wall middle) {
        Wall wall = middle.movedOut(HALF_WIDTH);
        mesh.face(Swatch.STONE, wall.panel(0, HALF_LENGTH, GROUND, PLINTH_TOP));
        mesh.face(Swatch.PLASTER, wall.panel(0, HALF_LENGTH, PLINTH_TOP, WALL_TOP));
        addWindow(mesh, wall, -0.2f, 0.07f);
        addWindow(mesh, wall, 0.2f, 0.07f);

        Wall edge = middle.movedOut(0.5f);
        float eavesTop = EAVES + ROOF_THICKNESS;
        float ridgeTop = RIDGE + ROOF_THICKNESS;
        mesh.face(
                Swatch.TILES,
                edge.at(-0.5f, eavesTop),
                edge.at(0.5f, eavesTop),
                middle.at(0.5f, ridgeTop),
                middle.at(-0.5f, ridgeTop));
        mesh.face(Swatch.TIMBER, edge.panel(0, 0.5f, EAVES, eavesTop));
        mesh.face(
                Swatch.TIMBER,
                edge.at(0.5f, EAVES),
                edge.at(-0.5f, EAVES),
                middle.at(-0.5f, RIDGE),
                middle.at(0.5f, RIDGE));
    }

    private static void addGable(MeshBuilder mesh, Wall middle) {
        Wall wall = middle.movedOut(HALF_LENGTH);
        mesh.face(Swatch.STONE, wall.panel(0, HALF_WIDTH, GROUND, PLINTH_TOP));
        mesh.face(
                Swatch.PLASTER,
                wall.at(-HALF_WIDTH, PLINTH_TOP),
                wall.at(HALF_WIDTH, PLINTH_TOP),
                wall.at(HALF_WIDTH, WALL_TOP),
                wall.at(0, RIDGE),
                wall.at(-HALF_WIDTH, WALL_TOP));
        addFramed(mesh, wall, Swatch.GLASS, 0, 0.045f, 0.06f, 0.19f);

        Wall edge = middle.movedOut(0.5f);
        Vector3f ridge = edge.at(0, RIDGE);
        Vector3f ridgeTop = edge.at(0, RIDGE + ROOF_THICKNESS);
        mesh.face(Swatch.TIMBER, edge.at(-0.5f, EAVES), ridge, ridgeTop, edge.at(-0.5f, EAVES + ROOF_THICKNESS));
        mesh.face(Swatch.TIMBER, ridge, edge.at(0.5f, EAVES), edge.at(0.5f, EAVES + ROOF_THICKNESS), ridgeTop);
    }

    private static void addWindow(MeshBuilder mesh, Wall wall, float middle, float halfWidth) {
        addFramed(mesh, wall, Swatch.GLASS, middle, halfWidth, -0.31f, -0.13f);
    }

    private static void addFramed(
            MeshBuilder mesh, Wall wall, Swatch swatch, float middle, float halfWidth, float bottom, float top) {
        float sill = Math.max(GROUND, bottom - 0.025f);
        mesh.face(Swatch.TRIM, wall.movedOut(RELIEF).panel(middle, halfWidth + 0.018f, sill, top + 0.025f));
        mesh.face(swatch, wall.movedOut(2 * RELIEF).panel(middle, halfWidth, bottom, top));
    }

    private static void addChimney(MeshBuilder mesh) {
        Vector3f centre = new Vector3f(0.22f, 0, -0.2f);
        float half = 0.05f;
        Vector3f[] mouth = new Vector3f[4];
        Vector3f outward = Vector3f.UNIT_Z;
        for (int side = 0; side < mouth.length; side++) {
            Wall wall = new Wall(centre, outward).movedOut(half);
            mesh.face(Swatch.BRICK, wall.panel(0, half, 0.2f, 0.5f));
            mouth[side] = wall.at(half, 0.5f);
            outward = Vector3f.UNIT_Y.cross(outward);
        }
        mesh.face(Swatch.SOOT, mouth);
    }
}
