package dev.vicinity.internal.lighting;

import com.jme3.light.Light;
import com.jme3.light.PointLight;
import com.jme3.light.SpotLight;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Vector3f;

/** One light of a component or a model, which {@link Lamps} may dim or leave out of the scene. */
public final class Lamp {
    public final Light light;

    /** From 0, when it is not in the scene, to 1. */
    float share;

    /** Whether it is among those that are to shine. */
    boolean isChosen;

    /** Whether it has come since the last choice. It has not been seen yet, and so need not fade. */
    boolean isNew;

    /** Its place in the list of those that take turns, or -1. */
    int index = -1;

    /** Lower comes first. */
    float rank;

    private final ColorRGBA color;
    private final Vector3f place = new Vector3f();
    private float reach;
    private boolean isDark;

    public Lamp(Light light) {
        this.light = light;
        this.color = light.getColor().clone();
        measure();
    }

    /** Takes on the colour, the range and the cone of another light of its kind. */
    public void become(Light other) {
        if (light instanceof PointLight point && other instanceof PointLight model) {
            point.setRadius(model.getRadius());
        } else if (light instanceof SpotLight spot && other instanceof SpotLight model) {
            spot.setSpotOuterAngle(model.getSpotOuterAngle());
            spot.setSpotInnerAngle(model.getSpotInnerAngle());
            spot.setSpotRange(model.getSpotRange());
        }
        color.set(other.getColor());
        dim();
        measure();
    }

    public void place(com.jme3.math.Transform at) {
        place.set(at.getTranslation());
        LightPlaces.put(light, place, at.getRotation().mult(Vector3f.UNIT_Z));
    }

    public boolean isShining() {
        return share > 0;
    }

    boolean hasAPlace() {
        return light instanceof PointLight || light instanceof SpotLight;
    }

    /** The square of its distance in its own ranges, so that a floodlight outranks a candle that is a little nearer. */
    float remoteness(Vector3f eye) {
        return isDark ? Float.POSITIVE_INFINITY : place.distanceSquared(eye) / (reach * reach);
    }

    void dim() {
        light.getColor().set(color.r * share, color.g * share, color.b * share, color.a);
    }

    private void measure() {
        float brightest = Math.max(color.r, Math.max(color.g, color.b));
        float range = light instanceof PointLight point
                ? point.getRadius()
                : light instanceof SpotLight spot ? spot.getSpotRange() : 0;
        // A range of 0 has no end. It counts as a long one, so that the nearest of those still come first.
        reach = range > 0 ? range : 1000;
        isDark = brightest <= 0;
    }
}
