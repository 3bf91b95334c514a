package dev.vicinity.player.level;

import static java.util.Objects.requireNonNull;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import dev.vicinity.Entity;
import dev.vicinity.Vicinity;
import dev.vicinity.builtin.Atmosphere;
import dev.vicinity.ground.Ground;
import dev.vicinity.lua.LevelOptions;
import dev.vicinity.lua.LuaLevel;
import dev.vicinity.lua.View;
import dev.vicinity.lua.sandbox.Sandbox;
import dev.vicinity.network.Network;
import dev.vicinity.option.Side;
import dev.vicinity.player.io.Console;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** One run of a level: its world, its Lua, and what its scripts have asked of the window. */
public final class Playthrough implements View, AutoCloseable {
    private static final double EYE_HEIGHT = 1.7;

    public final AssetManager assets;
    public final Vicinity world;
    public final Entity player;
    public final LuaLevel level;

    /** Where its tuning is saved. */
    public final Path tuningFile;

    public String text = "";
    public double fog;

    private Atmosphere atmosphere = Atmosphere.day();
    private double shadows;
    private boolean defaultControls = true;

    /** The lens and the picture's size, and where the player last stood. */
    private Eye eye = View.super.eye();

    /** Ends the run as {@code engine.quit} would. */
    public BooleanSupplier isOver = () -> false;

    private final @Nullable Scratch scratch;

    /** With a {@code scratch}, which it closes, its scripts write their files there. */
    public Playthrough(
            Path project,
            LevelOptions options,
            Side side,
            Path tuningFile,
            @Nullable Scratch scratch,
            Console console) {
        this(new DesktopAssetManager(true), project, options, side, tuningFile, scratch, console, world -> {});
    }

    Playthrough(
            AssetManager assets,
            Path project,
            LevelOptions options,
            Side side,
            Path tuningFile,
            @Nullable Scratch scratch,
            Console console,
            Consumer<Vicinity> role) {
        this.assets = assets;
        world = new Vicinity(assets);
        role.accept(world);
        player = world.entities().spawn("Player");
        this.scratch = scratch;
        this.tuningFile = tuningFile;
        assets.registerLocator(project.toUri().toString(), ProjectLocator.class);
        world.setSide(side);
        options.output(console.output()).view(this);
        level = new LuaLevel(world, scratch == null ? options : options.redirect(scratch));
        setDrawn(false);
    }

    public void setDrawn(boolean drawn) {
        Ground.of(world).terrain().setDrawn(drawn);
        if (drawn) {
            world.origin().follow(player);
        } else {
            world.origin().followFirstSource();
        }
    }

    /** A limit of zero is none. */
    public void runScript(Path script, Duration limit) throws InterruptedException {
        onScriptThread(() -> level.run(script, limit));
    }

    /** Runs something on a stack deep enough for Lua's recursion limit, and waits for it. */
    public void onScriptThread(Runnable work) throws InterruptedException {
        FutureTask<?> task = new FutureTask<>(
                () -> {
                    world.takeOver();
                    work.run();
                },
                true);
        new Thread(null, task, "vicinity-script", Sandbox.STACK_BYTES).start();
        try {
            task.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) requireNonNull(e.getCause());
        } finally {
            world.takeOver();
        }
    }

    public boolean hasQuit() {
        return level.exitCode().isPresent()
                || isOver.getAsBoolean()
                || Network.of(world).failure() != null;
    }

    public int status() {
        int asked = level.exitCode().orElse(0);
        return asked == 0 && (world.errorCount() > 0 || Network.of(world).failure() != null) ? 1 : asked;
    }

    @Override
    public void setText(String text) {
        this.text = text;
    }

    @Override
    public void setFog(double distance) {
        fog = distance;
    }

    @Override
    public void setAtmosphere(Atmosphere atmosphere) {
        this.atmosphere = atmosphere;
    }

    public Atmosphere atmosphere() {
        return atmosphere;
    }

    @Override
    public void setShadows(double distance) {
        shadows = distance;
    }

    public double shadows() {
        return shadows;
    }

    @Override
    public void setDefaultControls(boolean on) {
        defaultControls = on;
    }

    public boolean hasDefaultControls() {
        return defaultControls;
    }

    public void setWindowSize(int width, int height) {
        eye = new Eye(eye.position(), eye.rotation(), eye.fov(), eye.near(), eye.far(), width, height);
    }

    @Override
    public Eye eye() {
        if (player.exists()) {
            Quaterniond turn = player.rotation();
            for (Entity above = player.parent(); above != null; above = above.parent()) {
                turn.premul(above.rotation());
            }
            Vector3d at = player.worldPosition().add(0, EYE_HEIGHT, 0);
            eye = new Eye(at, turn, eye.fov(), eye.near(), eye.far(), eye.width(), eye.height());
        }
        return eye;
    }

    @Override
    public void close() {
        level.close();
        world.close();
        if (scratch != null) {
            scratch.close();
        }
        if (assets instanceof WatchedRun run) {
            run.close();
        }
    }
}
