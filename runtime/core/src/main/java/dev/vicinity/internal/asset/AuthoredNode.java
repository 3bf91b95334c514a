package dev.vicinity.internal.asset;

import com.google.gson.JsonObject;
import dev.vicinity.record.Transform;
import java.util.List;

/** A node as its author made it. {@code mesh} is an index into its file's meshes, or -1. */
record AuthoredNode(String name, Transform transform, int mesh, JsonObject extras, List<AuthoredNode> children) {}
