package dev.vicinity.internal.presenting;

import com.jme3.scene.Node;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.render.SceneOrigin;

/** The parts of a world that presenters work with. */
public record Stage(World world, Node root, SceneOrigin origin, Assets assets, Callbacks callbacks) {}
