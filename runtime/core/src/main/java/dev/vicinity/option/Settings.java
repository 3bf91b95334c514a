package dev.vicinity.option;

import static java.util.Objects.requireNonNull;

import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Changes to the world's settings. */
public final class Settings {
    private @Nullable Double cellSize;
    private @Nullable Double gridOriginX;
    private @Nullable Double gridOriginZ;
    private Radii radii = Radii.NONE;
    private @Nullable Double unloadFactor;
    private @Nullable Long budget;
    private @Nullable Double budgetMs;
    private @Nullable Double proxyRadius;
    private @Nullable Double proxyUnloadRadius;
    private @Nullable Store store;
    private @Nullable Path directory;

    private Radii activation = Radii.NONE;
    private @Nullable Double cooldown;
    private @Nullable Boolean loading;
    private @Nullable Boolean unloading;
    private @Nullable Double wrapX;
    private @Nullable Double wrapZ;
    private @Nullable Long artCache;
    private @Nullable Long memoryLimit;
    private @Nullable Long uploadBytes;
    private @Nullable Integer shardSize;

    /** Changes nothing yet. */
    public Settings() {}

    /** Metres along a cell's side. Small cells follow the radius closely; large ones mean fewer reads and draws. */
    public Settings cellSize(double metres) {
        cellSize = Limits.positive(metres, "cellSize");
        return this;
    }

    /** Where cell 0:0 begins in every layer, and so a map that wraps. It changes when {@link #cellSize(double)} may. */
    public Settings gridOrigin(double x, double z) {
        Limits.coordinates(x, 0, z, "gridOrigin");
        gridOriginX = x;
        gridOriginZ = z;
        return this;
    }

    /** For sources that name no radius. At 0 a source holds only the cells that it touches. */
    public Settings loadRadius(double metres) {
        radii = radii.overlaidWith(new Radii(metres, null));
        return this;
    }

    /** For sources that name no radius. 0 makes it follow the load radius again. */
    public Settings unloadRadius(double metres) {
        radii = radii.overlaidWith(new Radii(null, metres));
        return this;
    }

    /** An unload radius that was never named is this times the load radius beside it. At least 1. */
    public Settings unloadFactor(double factor) {
        if (Limits.finite(factor, "unloadFactor") < 1) {
            throw InputException.expected("a number of 1 or more", factor).in("unloadFactor");
        }
        unloadFactor = factor;
        return this;
    }

    /** Entities raised plus entities released in one step. More fills the view sooner and makes a step longer. */
    public Settings budget(long entities) {
        budget = Limits.count((double) entities, "budget");
        return this;
    }

    /** How long a step of the frame loop may take. 0 is no limit. */
    public Settings budgetMs(double milliseconds) {
        budgetMs = Limits.notNegative(milliseconds, "budgetMs");
        return this;
    }

    /** Pins how far proxies stand. 0 hands back this pin and that of {@link #proxyUnloadRadius(double)}. */
    public Settings proxyRadius(double metres) {
        proxyRadius = Limits.notNegative(metres, "proxyRadius");
        return this;
    }

    /** Pins the distance past which a proxy is taken down. 0 hands the pin back. */
    public Settings proxyUnloadRadius(double metres) {
        proxyUnloadRadius = Limits.notNegative(metres, "proxyUnloadRadius");
        return this;
    }

    /** The store of calls that name none. */
    public Settings store(Store store) {
        this.store = requireNonNull(store, "store");
        return this;
    }

    /** The folder in which {@link Store#VFS} keeps its working file. It is created if need be. */
    public Settings directory(Path directory) {
        this.directory = requireNonNull(directory, "directory");
        return this;
    }

    /** Between this and the load radius, content is only loaded. 0 hands it back, so that all that stands is active. */
    public Settings activateRadius(double metres) {
        activation = new Radii(Limits.notNegative(metres, "activateRadius"), activation.unload());
        return this;
    }

    /** 0 makes it follow the activate radius again. */
    public Settings deactivateRadius(double metres) {
        activation = new Radii(activation.load(), Limits.notNegative(metres, "deactivateRadius"));
        return this;
    }

    /** Seconds of engine time for which a cell must stay unwanted before it is deactivated or released. */
    public Settings cooldown(double seconds) {
        cooldown = Limits.notNegative(seconds, "cooldown");
        return this;
    }

    /** False pauses all loading, activating and generating. */
    public Settings loading(boolean allowed) {
        loading = allowed;
        return this;
    }

    /** False pauses all releasing and deactivating. */
    public Settings unloading(boolean allowed) {
        unloading = allowed;
        return this;
    }

    /** Has the map repeat with these periods, each a multiple of every layer's cell side. 0 is no repeat along that axis. */
    public Settings wrap(double x, double z) {
        Limits.coordinates(x, 0, z, "wrap");
        try {
            wrapX = Limits.notNegative(x, "x");
            wrapZ = Limits.notNegative(z, "z");
        } catch (InputException e) {
            throw e.in("wrap");
        }
        return this;
    }

    /** Bytes of art that stay loaded though nothing uses them. More spares loading it again; 0 frees it at once. */
    public Settings artCache(long bytes) {
        Limits.notNegative((double) bytes, "artCache");
        artCache = bytes;
        return this;
    }

    /** Bytes that standing content and art may take together. Past it the farthest cells show their proxies. 0 is no limit. */
    public Settings memoryLimit(long bytes) {
        Limits.notNegative((double) bytes, "memoryLimit");
        memoryLimit = bytes;
        return this;
    }

    /** Bytes that one frame may send to the graphics card. Fewer make a frame shorter and a cell later. 0 is no limit. */
    public Settings uploadBytes(long bytes) {
        Limits.notNegative((double) bytes, "uploadBytes");
        uploadBytes = bytes;
        return this;
    }

    /** Cells along the side of a shard, which is what one of several servers owns. From 1 to 65,536. */
    public Settings shardSize(double cells) {
        if (Limits.count(cells, "shardSize") > 1 << 16) {
            throw InputException.expected("at most 65536", cells).in("shardSize");
        }
        shardSize = (int) cells;
        return this;
    }

    /** Null unless it has been set. */
    public @Nullable Integer shardSize() {
        return shardSize;
    }

    /** Null unless it has been set. */
    public @Nullable Long memoryLimit() {
        return memoryLimit;
    }

    /** Null unless it has been set. */
    public @Nullable Long uploadBytes() {
        return uploadBytes;
    }

    /** Null unless it has been set. */
    public @Nullable Long artCache() {
        return artCache;
    }

    /** The activate radius as its load radius, and the deactivate radius as its unload radius. */
    public Radii activation() {
        return activation;
    }

    /** Null unless it has been set. */
    public @Nullable Double cooldown() {
        return cooldown;
    }

    /** Null unless it has been set. */
    public @Nullable Boolean loading() {
        return loading;
    }

    /** Null unless it has been set. */
    public @Nullable Boolean unloading() {
        return unloading;
    }

    /** The period along x; null unless it has been set. */
    public @Nullable Double wrapX() {
        return wrapX;
    }

    /** The period along z; null unless it has been set. */
    public @Nullable Double wrapZ() {
        return wrapZ;
    }

    /** Null unless it has been set. */
    public @Nullable Double cellSize() {
        return cellSize;
    }

    /** The x of the grid's origin; null unless it has been set. */
    public @Nullable Double gridOriginX() {
        return gridOriginX;
    }

    /** The z of the grid's origin; null unless it has been set. */
    public @Nullable Double gridOriginZ() {
        return gridOriginZ;
    }

    /** The load and unload radii that have been set. */
    public Radii radii() {
        return radii;
    }

    /** Null unless it has been set. */
    public @Nullable Double unloadFactor() {
        return unloadFactor;
    }

    /** Null unless it has been set. */
    public @Nullable Long budget() {
        return budget;
    }

    /** Null unless it has been set. */
    public @Nullable Double budgetMs() {
        return budgetMs;
    }

    /** Null unless it has been set. */
    public @Nullable Double proxyRadius() {
        return proxyRadius;
    }

    /** Null unless it has been set. */
    public @Nullable Double proxyUnloadRadius() {
        return proxyUnloadRadius;
    }

    /** Null unless it has been set. */
    public @Nullable Store store() {
        return store;
    }

    /** Null unless it has been set. */
    public @Nullable Path directory() {
        return directory;
    }
}
