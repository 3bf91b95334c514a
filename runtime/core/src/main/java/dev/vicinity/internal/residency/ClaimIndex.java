package dev.vicinity.internal.residency;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some claims, and which of them may bear on a place. */
final class ClaimIndex {
    static final ClaimIndex EMPTY = new ClaimIndex(List.of());

    final List<Claim> all;

    private int questions;
    private @Nullable ReachTree tree;

    ClaimIndex(List<Claim> all) {
        this.all = all;
    }

    /** At least those that reach it, or its proxy. */
    List<Claim> near(Place place) {
        if (all.size() < ReachTree.LEAST_SQUARES) {
            return all;
        }
        return near(place.middleX(), place.middleZ(), place.spread());
    }

    /** At least those that reach into the square with that middle and half side. */
    List<Claim> near(double x, double z, double half) {
        if (tree == null) {
            if (all.size() < ReachTree.LEAST_SQUARES || ++questions < ReachTree.LEAST_QUESTIONS) {
                return all;
            }
            tree = new ReachTree(
                    all.stream().mapToDouble(claim -> claim.reach().x()).toArray(),
                    all.stream().mapToDouble(claim -> claim.reach().z()).toArray(),
                    all.stream()
                            .mapToDouble(claim -> claim.reach().extent(true))
                            .toArray());
        }
        List<Claim> near = new ArrayList<>();
        tree.visit(x, z, half, number -> near.add(all.get(number)));
        return near;
    }
}
