package dev.vicinity.lua;

import com.jme3.math.ColorRGBA;
import com.jme3.math.Vector3f;
import dev.vicinity.builtin.Atmosphere;
import dev.vicinity.internal.component.Checks;
import dev.vicinity.internal.component.Colour;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.render.Cameras;
import dev.vicinity.internal.shading.Materials;
import dev.vicinity.internal.space.Frustum;
import dev.vicinity.lua.binding.Call;
import dev.vicinity.lua.binding.Context;
import dev.vicinity.lua.binding.Fields;
import dev.vicinity.lua.binding.Functions;
import dev.vicinity.lua.binding.LuaModule;
import dev.vicinity.lua.binding.Read;
import dev.vicinity.lua.binding.ToStored;
import dev.vicinity.lua.binding.Vectors;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import org.joml.Vector3d;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** What {@code require("@builtin::view")} gives. */
final class ViewModule implements LuaModule {
    private static final Fields.Shape SUN = new Fields.Shape("field", "direction", "color", "intensity");
    private static final Fields.Shape SKY = new Fields.Shape("field", "top", "horizon");
    private static final double BRIGHTEST = 1000;

    /** Shadows over a longer or shorter distance than these are too coarse, or too near, to be seen. */
    private static final double FURTHEST_SHADOWS = 100_000;

    private static final double NEAREST_SHADOWS = 0.01;

    private record KernelParts(Cameras cameras) {}

    public record Size(int width, int height) {}

    private final View view;
    private final Mouse mouse;
    private Atmosphere atmosphere = Atmosphere.day();

    ViewModule(View view, Mouse mouse) {
        this.view = view;
        this.mouse = mouse;
    }

    @Override
    public void install(Context context) {
        Cameras cameras = context.world
                .module(KernelParts.class, host -> new KernelParts(host.cameras()))
                .cameras();
        context.sandbox.provide(
                "@builtin::view",
                new Functions("view")
                        .action("setText", 1, call -> view.setText(call.get("text", Read::text)))
                        .action("setFog", 1, call -> view.setFog(distance(call, Limits.COORDINATE)))
                        .action("setShadows", 1, call -> {
                            double metres = distance(call, FURTHEST_SHADOWS);
                            view.setShadows(metres < NEAREST_SHADOWS ? 0 : metres);
                        })
                        .action("setSun", 1, call -> set(withSun(SUN.read(call.raw()))))
                        .action(
                                "setAmbient",
                                1,
                                call -> set(atmosphere.withAmbient(call.get("color", ViewModule::colour))))
                        .action("setSky", 1, call -> set(withSky(SKY.read(call.raw()))))
                        .query(
                                "size",
                                0,
                                call -> context.toLua(
                                        new Size(view.eye().width(), view.eye().height())))
                        .query("ray", 2, call -> ray(context, cameras, call))
                        .table());
    }

    private void set(Atmosphere changed) {
        atmosphere = changed;
        view.setAtmosphere(changed);
    }

    private Atmosphere withSun(Fields sun) {
        return atmosphere.withSun(
                sun.get("direction", ViewModule::direction, atmosphere.sunDirection()),
                sun.get("color", ViewModule::colour, atmosphere.sunColor()),
                sun.get("intensity", ViewModule::intensity, atmosphere.sunIntensity()));
    }

    private Atmosphere withSky(Fields sky) {
        return atmosphere.withSky(
                sky.get("top", ViewModule::colour, atmosphere.top()),
                sky.get("horizon", ViewModule::colour, atmosphere.horizon()));
    }

    private Varargs ray(Context context, Cameras cameras, Call call) {
        View.Eye eye = view.eye();
        LuaValue x = call.raw();
        LuaValue y = call.raw();
        boolean atPointer = x.isnil() && y.isnil();
        double left =
                1 - 2 * (atPointer ? mouse.x() : Read.named("x", x, ViewModule::pixel)) / Math.max(1, eye.width());
        double up = 1 - 2 * (atPointer ? mouse.y() : Read.named("y", y, ViewModule::pixel)) / Math.max(1, eye.height());
        LiveEntity camera = cameras.current();
        Frustum seen = camera == null ? null : cameras.viewOf(camera);
        if (seen == null) {
            seen = new Frustum(
                    eye.position(),
                    eye.rotation(),
                    eye.near(),
                    eye.far(),
                    0,
                    0,
                    0,
                    Math.tan(Math.toRadians(eye.fov()) / 2));
        }
        double aspect = eye.width() / (double) Math.max(1, eye.height());
        Vector3d way = seen.rotation().transform(new Vector3d(left * seen.slopeY() * aspect, up * seen.slopeY(), 1));
        return LuaValue.varargsOf(
                context.toLua(new Vector3d(seen.position()).fma(seen.near(), way)),
                context.toLua(new Vector3d(seen.position()).fma(seen.far(), way)));
    }

    private static double pixel(LuaValue value) {
        return Math.max(-Limits.COORDINATE, Math.min(Read.number(value), Limits.COORDINATE));
    }

    private static double distance(Call call, double most) {
        return Math.min(Limits.notNegative(call.get("distance", Read::number), "distance"), most);
    }

    private static ColorRGBA colour(LuaValue value) {
        return Materials.linear(Colour.of(ToStored.value(value))).clone();
    }

    private static float intensity(LuaValue value) {
        double intensity = Read.number(value);
        Checks.between(0, BRIGHTEST).accept(intensity);
        return (float) intensity;
    }

    private static Vector3f direction(LuaValue value) {
        Vector3d way = Vectors.position(value);
        double longest = Math.abs(way.get(way.maxComponent()));
        if (longest == 0) {
            throw new InputException("expected the way that the light travels, got a vector of length 0");
        }
        return new Vector3f((float) (way.x / longest), (float) (way.y / longest), (float) (way.z / longest));
    }
}
