"""The admin's forms, in a module for each subject. All are made from `base`."""
