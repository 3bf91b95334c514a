package dev.vicinity.internal.residency;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import java.util.ArrayList;
import java.util.List;

/** The rule for one layer at one moment. A cell's aim is the most that any claim asks of it, unless an exclusion covers it. */
public final class Demand {
    private final Aim most;
    private final ClaimIndex including;
    private final ClaimIndex excluding;
    private final double cooldown;

    Demand(Aim most, List<Claim> claims, List<Claim> exclusions, double cooldown) {
        this.most = most;
        this.including = new ClaimIndex(claims);
        this.excluding = exclusions.isEmpty() ? ClaimIndex.EMPTY : new ClaimIndex(exclusions);
        this.cooldown = cooldown;
    }

    /** What the layer's state allows. */
    public Aim most() {
        return most;
    }

    public List<Claim> claims() {
        return including.all;
    }

    public List<Claim> exclusions() {
        return excluding.all;
    }

    /** Seconds for which a lower aim must have been asked before a cell's aim drops. */
    public double cooldown() {
        return cooldown;
    }

    public Aim aim(Place place, Aim before) {
        List<Claim> claims = including.near(place);
        Aim aim = Aim.RELEASED;
        for (int i = 0; i < claims.size(); i++) {
            aim = aim.atLeast(claims.get(i).aim(place, claims.get(i).distanceTo(place), before));
        }
        if (aim == Aim.RELEASED || excludes(place)) {
            return Aim.RELEASED;
        }
        // Once one source loads it, another may hold it in its band, and want all that it holds active.
        return before == Aim.RELEASED && aim.isBelow(most) ? aim(place, aim) : aim;
    }

    public boolean holdsProxy(Place place, boolean wasWanted) {
        List<Claim> claims = including.near(place);
        for (int i = 0; i < claims.size(); i++) {
            if (claims.get(i).holdsProxy(claims.get(i).distanceTo(place), wasWanted)) {
                return true;
            }
        }
        return false;
    }

    public boolean excludes(Place place) {
        List<Claim> exclusions = excluding.near(place);
        for (int i = 0; i < exclusions.size(); i++) {
            if (exclusions.get(i).distanceTo(place)
                    <= exclusions.get(i).reach().content().inner()) {
                return true;
            }
        }
        return false;
    }

    /** At least the claims that reach a place. */
    public List<Claim> claimsNear(Place place) {
        return including.near(place);
    }

    public boolean isPersistent() {
        return claims().size() == 1 && claims().get(0).isEverywhere();
    }

    /** The highest of the claims that reach a cell's content, or else of those that reach its proxy; 0 if none does. */
    public double priority(Place place) {
        double ofContent = Double.NEGATIVE_INFINITY;
        double ofProxy = Double.NEGATIVE_INFINITY;
        for (Claim claim : including.near(place)) {
            double distance = claim.distanceTo(place);
            ofContent = distance <= claim.reach().content().outer() ? Math.max(ofContent, claim.priority()) : ofContent;
            ofProxy = distance <= claim.reach().far().outer() ? Math.max(ofProxy, claim.priority()) : ofProxy;
        }
        return Double.isFinite(ofContent) ? ofContent : Double.isFinite(ofProxy) ? ofProxy : 0;
    }

    /** The claims that may hold content, or proxies if those count, within a margin of a square. */
    public List<Claim> reachingInto(CellKey key, Lattice lattice, double margin, boolean ofProxies) {
        List<Claim> reaching = new ArrayList<>(0);
        for (Claim claim :
                including.near(lattice.middleX(key), lattice.middleZ(key), lattice.size() / 2 + margin + 2)) {
            if (claim.reach().mayHold(key, lattice, margin, ofProxies)) {
                reaching.add(claim);
            }
        }
        return reaching;
    }
}
