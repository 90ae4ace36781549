export default function TestsPage() {
  return null;
}
