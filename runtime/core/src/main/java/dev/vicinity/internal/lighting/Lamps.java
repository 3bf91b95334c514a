package dev.vicinity.internal.lighting;

import com.jme3.math.Vector3f;
import com.jme3.scene.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Keeps on the scene's root the point and spot lights that are nearest to the viewer, and all others. jME sorts and tests
 * each light there for each geometry, and draws again for every few.
 */
public final class Lamps {
    /** How many point and spot lights are chosen. */
    public static final int MOST = 12;

    /** How many more may be fading out, before others wait to fade in. */
    private static final int MOST_FADING = 4;

    private static final double FADE_SECONDS = 0.5;

    /** The choice is made again after this long, or sooner if the viewer goes this far or lights come or go. */
    private static final double SECONDS_BETWEEN_CHOICES = 0.5;

    private static final float STRIDE = 4;

    /** One that is chosen counts as this much less remote, so that two do not take turns. */
    private static final float ADVANTAGE = 0.8f;

    private final Node root;
    private final Supplier<Vector3f> viewpoint;
    private final List<Lamp> placed = new ArrayList<>();

    /** Those of them that are chosen or shine. */
    private final List<Lamp> live = new ArrayList<>();

    private final Vector3f chosenFrom = new Vector3f();
    private double secondsSinceChoice;
    private boolean hasChanged;

    /** Whether all are chosen and at their full brightness, so that a frame has nothing to do. */
    private boolean allShine = true;

    /** {@code viewpoint} gives the viewer's place in the scene. */
    public Lamps(Node root, Supplier<Vector3f> viewpoint) {
        this.root = root;
        this.viewpoint = viewpoint;
    }

    /** Does nothing for one that is there. */
    public void add(Lamp lamp) {
        if (!lamp.hasAPlace()) {
            setShare(lamp, 1);
        } else if (lamp.index < 0) {
            lamp.index = placed.size();
            placed.add(lamp);
            lamp.isNew = true;
            hasChanged = true;
            allShine &= placed.size() <= MOST;
            if (placed.size() <= MOST) {
                lamp.isChosen = true;
                live.add(lamp);
                setShare(lamp, 1);
            }
        }
    }

    public void remove(Lamp lamp) {
        if (lamp.index >= 0) {
            Lamp last = placed.remove(placed.size() - 1);
            if (lamp.index < placed.size()) {
                last.index = lamp.index;
                placed.set(last.index, last);
            }
            lamp.index = -1;
            hasChanged |= live.remove(lamp) || placed.size() <= MOST;
        }
        lamp.isChosen = false;
        setShare(lamp, 0);
    }

    /** Once in each frame, when all has moved. */
    public void update(double dt) {
        if (allShine) {
            for (int i = 0; hasChanged && i < placed.size(); i++) {
                placed.get(i).isNew = false;
            }
            hasChanged = false;
            return;
        }
        Vector3f eye = viewpoint.get();
        secondsSinceChoice += dt;
        if (hasChanged
                || secondsSinceChoice >= SECONDS_BETWEEN_CHOICES
                || eye.distanceSquared(chosenFrom) > STRIDE * STRIDE) {
            choose(eye);
        }
        fade((float) (dt / FADE_SECONDS));
    }

    private void choose(Vector3f eye) {
        chosenFrom.set(eye);
        secondsSinceChoice = 0;
        hasChanged = false;
        List<Lamp> nearest = nearest(eye);
        for (Lamp lamp : live) {
            lamp.isChosen = false;
        }
        for (Lamp lamp : nearest) {
            lamp.isChosen = true;
            if (!live.contains(lamp)) {
                live.add(lamp);
            }
        }
        for (Lamp lamp : placed) {
            if (lamp.isNew) {
                lamp.isNew = false;
                setShare(lamp, lamp.isChosen ? 1 : 0);
            }
        }
    }

    private List<Lamp> nearest(Vector3f eye) {
        List<Lamp> nearest = new ArrayList<>(MOST + 1);
        // Those that were near come first, so that few others need a place in the list.
        for (Lamp lamp : live) {
            if (lamp.isChosen) {
                insert(lamp, lamp.remoteness(eye) * (lamp.isNew ? 1 : ADVANTAGE), nearest);
            }
        }
        float toBeat = Float.NaN;
        for (Lamp lamp : placed) {
            float rank = lamp.remoteness(eye);
            if (!(rank >= toBeat) && !lamp.isChosen) {
                insert(lamp, rank, nearest);
                toBeat = nearest.size() < MOST ? Float.NaN : nearest.get(MOST - 1).rank;
            }
        }
        return nearest;
    }

    private static void insert(Lamp lamp, float rank, List<Lamp> nearest) {
        lamp.rank = rank;
        int at = nearest.size();
        while (at > 0 && nearest.get(at - 1).rank > rank) {
            at--;
        }
        nearest.add(at, lamp);
        if (nearest.size() > MOST) {
            nearest.remove(MOST);
        }
    }

    private void fade(float step) {
        int shining = 0;
        for (int i = live.size() - 1; i >= 0; i--) {
            Lamp lamp = live.get(i);
            if (!lamp.isChosen) {
                setShare(lamp, Math.max(0, lamp.share - step));
            }
            if (lamp.isShining()) {
                shining++;
            } else if (!lamp.isChosen) {
                live.remove(i);
            }
        }
        allShine = placed.size() <= MOST;
        for (int i = 0; i < live.size(); i++) {
            Lamp lamp = live.get(i);
            if (lamp.isChosen && lamp.share < 1 && (lamp.isShining() || shining++ < MOST + MOST_FADING)) {
                setShare(lamp, Math.min(1, lamp.share + step));
            }
            allShine &= lamp.share == 1;
        }
    }

    private void setShare(Lamp lamp, float share) {
        if (share > 0 && !lamp.isShining()) {
            root.addLight(lamp.light);
        } else if (share == 0 && lamp.isShining()) {
            root.removeLight(lamp.light);
        }
        lamp.share = share;
        lamp.dim();
    }
}
