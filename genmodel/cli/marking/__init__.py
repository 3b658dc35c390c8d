"""The steps of `genmodel mark`: find each activity, judge the hand-ins, detect copies, and write the table."""
