package dev.vicinity.network;

import dev.vicinity.testpostgres.TemporaryPostgres;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Gives tests a {@link TemporaryPostgres}, one for the whole run. Where none is installed it skips them, and prints why. */
public final class WithPostgres implements ExecutionCondition, ParameterResolver {
    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        if (shared(context).getOrComputeIfAbsent("installed", key -> TemporaryPostgres.isInstalled(), Boolean.class)) {
            return ConditionEvaluationResult.enabled("PostgreSQL is installed");
        }
        System.err.println("SKIPPED " + context.getDisplayName() + ": " + TemporaryPostgres.MISSING + ".");
        return ConditionEvaluationResult.disabled(TemporaryPostgres.MISSING);
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == TemporaryPostgres.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return shared(context).getOrComputeIfAbsent("server", key -> new TemporaryPostgres(false));
    }

    /** JUnit closes what is in it at the end of the run. */
    private static ExtensionContext.Store shared(ExtensionContext context) {
        return context.getRoot().getStore(ExtensionContext.Namespace.create(WithPostgres.class));
    }
}
