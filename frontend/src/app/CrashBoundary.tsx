import { Component, type PropsWithChildren } from "react";
import { Pending } from "../ui/Pending";

/** Drafts live outside React, so drawing the page again after a crash keeps unsaved edits. */
export class CrashBoundary extends Component<PropsWithChildren, { error: Error | null }> {
  override state: { error: Error | null } = { error: null };

  static getDerivedStateFromError(error: Error) {
    return { error };
  }

  override render() {
    const { error } = this.state;
    return error ? <Pending error={error} onRetry={() => this.setState({ error: null })} /> : this.props.children;
  }
}
