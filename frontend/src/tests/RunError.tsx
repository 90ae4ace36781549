import { Box, type BoxProps } from "@mantine/core";
import { ErrorNotice } from "../ui/Notice";
import { useProblems } from "../workspace/context";
import { ProblemList } from "../workspace/Problems";
import { useRuns } from "./runs";

const PROBLEMS_SHOWN = 3;

/** Why the latest run did not take place, with a way to the draft's problems. */
export function RunError(props: BoxProps) {
  const error = useRuns((state) => state.error);
  const problems = useProblems();
  if (!error) return null;
  return (
    <Box {...props}>
      <ErrorNotice error={error} />
      {problems.length > 0 && <ProblemList problems={problems.slice(0, PROBLEMS_SHOWN)} />}
    </Box>
  );
}
