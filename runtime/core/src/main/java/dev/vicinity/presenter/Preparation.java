package dev.vicinity.presenter;

import com.jme3.asset.AssetManager;

/** What a {@link Presenter} may use as it prepares a thing. */
public interface Preparation {
    /**
     * The world's asset manager. Ask for it before any slow work, with or without assets: the call may throw, to have the work begun
     * again on a thread that no read of the disk waits behind. Let that exception pass.
     */
    AssetManager assets();
}
