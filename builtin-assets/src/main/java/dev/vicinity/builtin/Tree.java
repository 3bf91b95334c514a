package dev.vicinity.builtin;

import static dev.vicinity.builtin.Turns.around;

import com.jme3.math.Vector3f;
import com.jme3.scene.Mesh;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** A conifer: a tapering trunk under tiers of boughs that get lighter toward the top. */
final class Tree {
    private static final int TRUNK_SIDES = 5;
    private static final int TIER_SIDES = 7;
    private static final long SEED = 3;

    private record Tier(float radius, float rimY, float tipY, Swatch swatch) {}

    private static final List<Tier> TIERS = List.of(
            new Tier(0.5f, -0.26f, 0.1f, Swatch.NEEDLES_DARK),
            new Tier(0.41f, -0.08f, 0.24f, Swatch.NEEDLES),
            new Tier(0.31f, 0.09f, 0.37f, Swatch.NEEDLES_LIGHT),
            new Tier(0.2f, 0.26f, 0.5f, Swatch.NEEDLES_YOUNG));

    private Tree() {}

    static Mesh mesh() {
        MeshBuilder mesh = new MeshBuilder();
        for (int side = 0; side < TRUNK_SIDES; side++) {
            float from = (float) side / TRUNK_SIDES;
            float to = (side + 1f) / TRUNK_SIDES;
            mesh.face(
                    Swatch.BARK,
                    around(from, 0.1f, -0.5f),
                    around(to, 0.1f, -0.5f),
                    around(to, 0.065f, -0.2f),
                    around(from, 0.065f, -0.2f));
        }
        Vector3f[] foot = new Vector3f[TRUNK_SIDES];
        Arrays.setAll(foot, side -> around((float) -side / TRUNK_SIDES, 0.1f, -0.5f));
        mesh.face(Swatch.BARK, foot);
        Random random = new Random(SEED);
        for (int i = 0; i < TIERS.size(); i++) {
            addTier(mesh, TIERS.get(i), 0.5f * i, random);
        }
        return mesh.build();
    }

    private static void addTier(MeshBuilder mesh, Tier tier, float twistInSides, Random random) {
        Vector3f[] rim = new Vector3f[TIER_SIDES];
        for (int side = 0; side < TIER_SIDES; side++) {
            float radius = tier.radius() * (1 - 0.08f * random.nextFloat());
            float droop = 0.035f * random.nextFloat();
            rim[side] = around((side + twistInSides) / TIER_SIDES, radius, tier.rimY() - droop);
        }
        Vector3f tip = new Vector3f(0, tier.tipY(), 0);
        Vector3f hub = new Vector3f(0, tier.rimY() + 0.02f, 0);
        for (int side = 0; side < TIER_SIDES; side++) {
            Vector3f next = rim[(side + 1) % TIER_SIDES];
            mesh.face(tier.swatch(), rim[side], next, tip);
            mesh.face(Swatch.NEEDLES_SHADE, next, rim[side], hub);
        }
    }
}
